//! A corporate proxy that speaks HTTP CONNECT and SOCKS5, and wants a password. Whatever a client asks
//! for, it connects to one fixed address.

use std::{net::SocketAddr, sync::Arc};

use anyhow::{Result, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use parking_lot::Mutex;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
    task::JoinSet,
};
use tokio_util::task::AbortOnDropHandle;

/// The user and the password that it accepts.
pub const CREDENTIALS: &str = "me:hunter2";

type Client = BufReader<TcpStream>;

pub struct ForwardProxy {
    pub address: SocketAddr,
    /// The hosts that clients asked for.
    pub hosts: Arc<Mutex<Vec<String>>>,
    _server: AbortOnDropHandle<()>,
}

impl ForwardProxy {
    pub async fn start(upstream: SocketAddr) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let (address, hosts) = (listener.local_addr()?, Arc::<Mutex<Vec<String>>>::default());
        let asked = hosts.clone();
        let server = tokio::spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((client, _)) = listener.accept().await {
                connections.spawn(relay(BufReader::new(client), upstream, asked.clone()));
            }
        });
        Ok(Self { address, hosts, _server: AbortOnDropHandle::new(server) })
    }
}

async fn relay(mut client: Client, upstream: SocketAddr, hosts: Arc<Mutex<Vec<String>>>) -> Result<()> {
    let is_socks = client.fill_buf().await?.starts_with(&[5]);
    let host = if is_socks { socks(&mut client).await? } else { connect(&mut client).await? };
    hosts.lock().push(host);
    tokio::io::copy_bidirectional(&mut client, &mut TcpStream::connect(upstream).await?).await?;
    Ok(())
}

async fn connect(client: &mut Client) -> Result<String> {
    let mut head = String::new();
    while client.read_line(&mut head).await? > 2 {}
    let is_allowed = head.contains(&format!("Basic {}\r\n", BASE64_STANDARD.encode(CREDENTIALS)));
    let status = if is_allowed { "200 OK" } else { "407 Proxy Authentication Required" };
    client.write_all(format!("HTTP/1.1 {status}\r\n\r\n").as_bytes()).await?;
    ensure!(is_allowed);
    Ok(head.split([' ', ':']).nth(1).unwrap_or_default().into())
}

/// RFC 1928, with the login of RFC 1929.
async fn socks(client: &mut Client) -> Result<String> {
    client.read_u8().await?;
    let _methods = counted(client).await?;
    client.write_all(&[5, 2]).await?;
    client.read_u8().await?;
    let is_allowed = format!("{}:{}", counted(client).await?, counted(client).await?) == CREDENTIALS;
    client.write_all(&[1, u8::from(!is_allowed)]).await?;
    ensure!(is_allowed && client.read_u32().await? == 0x05_01_00_03, "only a connection to a name is offered");
    let host = counted(client).await?;
    client.read_u16().await?;
    client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).await?;
    Ok(host)
}

/// Bytes that follow their length.
async fn counted(client: &mut Client) -> Result<String> {
    let mut bytes = vec![0; client.read_u8().await?.into()];
    client.read_exact(&mut bytes).await?;
    Ok(String::from_utf8(bytes)?)
}
