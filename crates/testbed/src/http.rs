//! A small HTTP server and client for loopback.

use std::{convert::Infallible, net::SocketAddr};

use anyhow::Result;
use bytes::Bytes;
use http::{Request, Response};
use http_body_util::{BodyExt, Empty, Full, combinators::UnsyncBoxBody};
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use tokio::{
    net::{TcpListener, TcpStream},
    task::JoinSet,
};
use tokio_util::task::AbortOnDropHandle;

pub type Body = UnsyncBoxBody<Bytes, Infallible>;

pub fn respond(status: u16, body: impl Into<Bytes>) -> Response<Body> {
    let response = Response::builder().status(status).header("content-type", "application/json");
    response.body(Full::new(body.into()).boxed_unsync()).expect("the status is valid")
}

/// Serves until the handle is dropped. An error from `handle` closes the connection unanswered.
pub fn serve<F>(
    listener: TcpListener,
    handle: impl Fn(Request<Bytes>) -> F + Clone + Send + Sync + 'static,
) -> AbortOnDropHandle<()>
where
    F: Future<Output = Result<Response<Body>>> + Send + 'static,
{
    AbortOnDropHandle::new(tokio::spawn(async move {
        let mut connections = JoinSet::new();
        while let Ok((stream, _)) = listener.accept().await {
            while connections.try_join_next().is_some() {}
            let _ = stream.set_nodelay(true);
            let handle = handle.clone();
            let service = service_fn(move |request: Request<Incoming>| {
                let handle = handle.clone();
                async move {
                    let (head, body) = request.into_parts();
                    handle(Request::from_parts(head, body.collect().await?.to_bytes())).await
                }
            });
            connections.spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
        }
    }))
}

pub async fn get(address: SocketAddr, path: &str) -> Result<(u16, String)> {
    let (mut sender, connection) =
        hyper::client::conn::http1::handshake(TokioIo::new(TcpStream::connect(address).await?)).await?;
    tokio::spawn(connection);
    let response =
        sender.send_request(Request::get(path).header("host", "localhost").body(Empty::<Bytes>::new())?).await?;
    Ok((response.status().as_u16(), String::from_utf8(response.collect().await?.to_bytes().into())?))
}

/// Serves fixed files on a free loopback port.
pub async fn serve_files(files: Vec<(String, Vec<u8>)>) -> Result<(SocketAddr, AbortOnDropHandle<()>)> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    let server = serve(listener, move |request| {
        let file = files.iter().find(|(path, _)| path == request.uri().path());
        std::future::ready(Ok(file.map_or_else(|| respond(404, ""), |(_, content)| respond(200, content.clone()))))
    });
    Ok((address, server))
}
