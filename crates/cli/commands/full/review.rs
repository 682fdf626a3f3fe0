use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};
use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use clap::Args;
use mazegrade_class::{Decision, Desk};
use mazegrade_grader::text::count;
use mazegrade_marker::Marks;

use super::marking::read_exam;
use crate::exit::Exit;
use crate::options::open_suite;
use crate::terminal;

/// Settle a marking folder's reviews in a browser. The first line printed is the address
#[derive(Args)]
#[command(after_help = "Examples:\n  mazegrade review marked")]
pub(in crate::commands) struct Review {
    /// The folder that `class --out` wrote
    dir: PathBuf,
    /// The port on 127.0.0.1. By default it is any free one
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not start a browser
    #[arg(long)]
    no_open: bool,
}

struct Server {
    desk: Mutex<Desk>,
    /// The start of every path, with a slash on each side.
    secret: String,
    hosts: [String; 2],
}

impl Review {
    pub(super) fn run(self) -> Result<Exit> {
        let desk = Desk::open(&self.dir, |cases, assignment| {
            read_exam(open_suite(cases)?, assignment)
        })?;
        let port = self.port.unwrap_or(0);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}"))?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|error| anyhow!("cannot make a secret: {error}"))?;
        let secret = format!("/{:032x}/", u128::from_le_bytes(random));

        let url = format!("http://{address}{secret}");
        terminal::print(&format!("{url}\n"))?;
        terminal::note(&format!(
            "{} to settle. Each decision is saved at once. Ctrl-C stops the desk.",
            count(desk.unsettled(), "review")
        ));
        if !self.no_open && open::that_detached(&url).is_err() {
            terminal::note("No browser could be started; open the address by hand.");
        }
        let hosts = [address.to_string(), format!("localhost:{}", address.port())];
        let routes = routes(Arc::new(Server {
            desk: Mutex::new(desk),
            secret,
            hosts,
        }));
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await
        })?;
        Ok(Exit::Done)
    }
}

fn routes(server: Arc<Server>) -> Router {
    type Served = State<Arc<Server>>;
    let page = async |State(server): Served| server.answer(|desk| desk.page().map(Html));
    let student = async |State(server): Served, Json(asked): Json<Decision>| {
        server.answer(|desk| desk.student(&asked.id))
    };
    let preview = async |State(server): Served, Json(asked): Json<Decision>| {
        server.answer(|desk| desk.preview(&asked).map(final_score))
    };
    let decide = async |State(server): Served, Json(asked): Json<Decision>| {
        server.answer(|desk| desk.decide(&asked).map(final_score))
    };
    let secret = &server.secret;
    Router::new()
        .route(secret, get(page))
        .route(&format!("{secret}student"), post(student))
        .route(&format!("{secret}preview"), post(preview))
        .route(&format!("{secret}decide"), post(decide))
        .layer(middleware::from_fn_with_state(Arc::clone(&server), guard))
        .with_state(server)
}

fn final_score(marks: Marks) -> String {
    match marks.score {
        Some(score) => format!("Final score: {score} of {}", marks.max),
        None => "There is no mark, so set a score.".into(),
    }
}

impl Server {
    fn answer<T: IntoResponse>(&self, work: impl FnOnce(&mut Desk) -> Result<T>) -> Response {
        match work(&mut self.desk.lock().unwrap_or_else(PoisonError::into_inner)) {
            Ok(answer) => answer.into_response(),
            Err(error) => (StatusCode::CONFLICT, format!("{error:#}")).into_response(),
        }
    }

    /// Another user of the machine lacks the secret. Another site, even under a name that leads here,
    /// has the wrong host or origin.
    fn admits(&self, request: &Request) -> bool {
        let text = |name| {
            request
                .headers()
                .get(name)
                .map(|value| value.to_str().unwrap_or_default())
        };
        let host = text(header::HOST).filter(|host| self.hosts.iter().any(|ours| ours == host));
        let has_our_origin = match text(header::ORIGIN) {
            Some(origin) => origin.strip_prefix("http://") == host,
            None => request.method() == Method::GET,
        };
        host.is_some() && has_our_origin && request.uri().path().starts_with(&self.secret)
    }
}

async fn guard(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    if !server.admits(&request) {
        return (
            StatusCode::FORBIDDEN,
            "Open the address that `mazegrade review` printed.",
        )
            .into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
    ] {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}
