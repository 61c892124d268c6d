//! Plain HTTP to a pod's IP. There is no DNS, proxy, redirect or pool, so a request can reach
//! only the address that the plan named.

use std::{
    net::SocketAddr,
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};

use batchguard_core::{Answer, Probe, causes, span};
use bytes::Bytes;
use http::{Method, Request, header};
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper_util::rt::TokioIo;
use tokio::{net::TcpStream, sync::Semaphore};

const DEADLINE: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug)]
pub struct DialLimits {
    pub in_flight: usize,
    pub reply_bytes: usize,
}

#[derive(Clone)]
pub struct Dialer {
    limits: DialLimits,
    permits: Arc<Semaphore>,
}

impl Dialer {
    pub fn new(limits: DialLimits) -> Self {
        Self { limits, permits: Arc::new(Semaphore::new(limits.in_flight.min(Semaphore::MAX_PERMITS))) }
    }

    /// The calls that one subject may have in flight, so that its hung pods delay no other's.
    pub(crate) fn calls_per_subject(&self) -> usize {
        self.limits.in_flight.div_ceil(8).min(Semaphore::MAX_PERMITS)
    }

    pub(crate) async fn permit(&self) -> CallPermit<'_> {
        CallPermit { _permit: self.permits.acquire().await.ok(), reply_bytes: self.limits.reply_bytes }
    }

    pub async fn ask(&self, probe: &Probe) -> Answer {
        self.permit().await.ask(probe).await
    }
}

/// The right to have one call in flight.
pub(crate) struct CallPermit<'a> {
    _permit: Option<tokio::sync::SemaphorePermit<'a>>,
    reply_bytes: usize,
}

impl CallPermit<'_> {
    pub async fn ask(&self, probe: &Probe) -> Answer {
        let asked = Instant::now();
        #[expect(clippy::disallowed_methods, reason = "a GET")]
        let reply = self.call(Method::GET, probe.address, probe.path, Vec::new()).await;
        Answer { probe: probe.clone(), asked, result: reply.and_then(|body| probe.decode(&body)) }
    }

    pub async fn call(&self, method: Method, address: SocketAddr, path: &str, body: Vec<u8>) -> Result<Bytes, String> {
        let request = Request::builder()
            .method(method)
            .uri(path)
            .header(header::HOST, address.to_string())
            .header(header::CONTENT_TYPE, "application/json")
            .body(Full::<Bytes>::from(body));
        let call = async { self.round_trip(address, request?).await };
        match tokio::time::timeout(DEADLINE, call).await {
            Ok(Ok(reply)) => Ok(reply),
            Ok(Err(error)) if error.is::<LengthLimitError>() => {
                Err(format!("its reply exceeds {} bytes", self.reply_bytes))
            }
            Ok(Err(error)) => Err(causes(&*error)),
            Err(_) => Err(format!("no reply within {}", span(DEADLINE))),
        }
    }

    async fn round_trip(
        &self,
        address: SocketAddr,
        request: Request<Full<Bytes>>,
    ) -> Result<Bytes, Box<dyn std::error::Error + Send + Sync>> {
        let stream = TokioIo::new(TcpStream::connect(address).await?);
        let (mut sender, connection) = hyper::client::conn::http1::handshake(stream).await?;
        let mut reply = pin!(async {
            let response = sender.send_request(request).await?;
            if !response.status().is_success() {
                return Err(format!("it answered HTTP {}", response.status().as_u16()).into());
            }
            Ok(Limited::new(response.into_body(), self.reply_bytes).collect().await?.to_bytes())
        });
        // Driven here rather than spawned, so that a timeout also closes the socket.
        tokio::select! {
            result = &mut reply => result,
            _ = connection => reply.await,
        }
    }
}
