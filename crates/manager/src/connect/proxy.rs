//! Which proxy leads to the API server, by kubectl's rules. No error here quotes a proxy's URL, which
//! may hold a password.

use std::net::IpAddr;

use anyhow::{Context, Result};
use http::Uri;
use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// The kubeconfig's `proxy-url` always applies. The environment's proxy does not for a loopback address,
/// or for what `NO_PROXY` names.
pub fn choose(
    server: &Uri,
    proxy_url: Option<String>,
    variable: impl Fn(&str) -> Option<String>,
) -> Result<Option<Intercept>> {
    if let Some(url) = proxy_url {
        return parse(&url, server, "the kubeconfig's proxy-url").map(Some);
    }
    let read =
        |name: &str| [name, &name.to_lowercase()].into_iter().filter_map(&variable).find(|text| !text.is_empty());
    let name = if server.scheme_str() == Some("http") { "HTTP_PROXY" } else { "HTTPS_PROXY" };
    let is_direct = is_loopback(server) || is_excluded(server, &read("NO_PROXY").unwrap_or_default());
    read(name).filter(|_| !is_direct).map(|url| parse(&url, server, name)).transpose()
}

fn parse(url: &str, server: &Uri, source: &str) -> Result<Intercept> {
    // People type a password as it is, with characters that a URL would have escaped.
    const UNESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b':').remove(b'%');
    let (scheme, rest) = url.trim().split_once("://").unwrap_or(("http", url.trim()));
    let url = match rest.rsplit_once('@') {
        Some((credentials, host)) => format!("{scheme}://{}@{host}", utf8_percent_encode(credentials, UNESCAPED)),
        None => format!("{scheme}://{rest}"),
    };
    let proxy = Matcher::builder().all(url).build().intercept(server);
    let supported =
        proxy.filter(|proxy| matches!(proxy.uri().scheme_str(), Some("http" | "https" | "socks5" | "socks5h")));
    supported.with_context(|| format!("{source} is not an http, https or socks5 URL"))
}

fn is_loopback(server: &Uri) -> bool {
    let host = server.host().unwrap_or_default();
    host == "localhost" || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

fn is_excluded(server: &Uri, no_proxy: &str) -> bool {
    // Go also takes `host:port` and `*.domain`, which hyper does not.
    let port = format!(":{}", server.port_u16().unwrap_or(443));
    let entries = no_proxy.split(',').map(str::trim).map(|entry| entry.strip_suffix(&port).unwrap_or(entry));
    let entries: Vec<_> = entries.map(|entry| entry.strip_prefix("*.").unwrap_or(entry)).collect();
    entries.contains(&"*")
        || Matcher::builder().all("http://any.invalid").no(entries.join(",")).build().intercept(server).is_none()
}

#[cfg(test)]
mod tests {
    use test_case::test_case;

    use super::*;

    const SERVER: &str = "https://api.example.com:6443";

    fn chosen(server: &str, proxy_url: Option<&str>, variables: &[(&str, &str)]) -> Result<Option<Intercept>> {
        let variable = |name: &str| variables.iter().find(|(other, _)| *other == name).map(|(_, text)| (*text).into());
        choose(&server.parse()?, proxy_url.map(String::from), variable)
    }

    #[test_case(SERVER, "" => true)]
    #[test_case(SERVER, "other.com, example.com:443" => true)]
    #[test_case(SERVER, "other.com, .example.com" => false)]
    #[test_case(SERVER, "*.example.com" => false)]
    #[test_case(SERVER, "api.example.com:6443" => false)]
    #[test_case("https://192.0.2.7", "*" => false; "everything")]
    #[test_case("https://192.0.2.7", "192.0.2.0/24" => false)]
    #[test_case("https://127.0.0.1:6443", "" => false)]
    #[test_case("https://[::1]:6443", "" => false)]
    #[test_case("http://api.example.com", "" => false)]
    fn https_proxy_applies(server: &str, no_proxy: &str) -> bool {
        chosen(server, None, &[("https_proxy", "proxy:3128"), ("NO_PROXY", no_proxy)]).unwrap().is_some()
    }

    #[test]
    fn proxy_url_overrides_the_environment() {
        let variables = [("HTTPS_PROXY", "http://other"), ("NO_PROXY", "*")];
        let proxy = chosen(SERVER, Some("socks5://me:p@ss/%23@proxy:1080"), &variables).unwrap().unwrap();
        assert_eq!(
            (proxy.uri().to_string(), proxy.raw_auth()),
            ("socks5://proxy:1080/".into(), Some(("me", "p@ss/#")))
        );
    }

    #[test]
    fn a_broken_proxy_is_an_error_only_where_it_applies() {
        let broken = ("HTTPS_PROXY", "ftp://me:hunter2@proxy");
        let error = chosen(SERVER, None, &[broken]).unwrap_err();
        assert_eq!(error.to_string(), "HTTPS_PROXY is not an http, https or socks5 URL");
        assert!(chosen(SERVER, None, &[broken, ("no_proxy", "example.com")]).unwrap().is_none());
    }
}
