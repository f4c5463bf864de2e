//! The HTTP server of the Agendum workflow engine: its own API, Flowable's and Camunda 7's.
//!
//! ```no_run
//! # async fn example() -> Result<(), Box<dyn std::error::Error>> {
//! use agendum_server::{Server, Settings};
//!
//! let server = Server::new(agendum::Engine::open("leave.db")?, Settings::default())?;
//! let first_password = server.accounts().create_first(None)?;
//! let application = axum::Router::new().nest_service("/workflow", server.router());
//! axum::serve(tokio::net::TcpListener::bind("127.0.0.1:8080").await?, application).await?;
//! # Ok(()) }
//! ```

mod accounts;
mod api;
mod bridge;
mod camunda;
mod console;
mod delivery;
mod flowable;
mod hosts;
mod listener;
mod metrics;
mod server;
mod settings;
mod vendors;
mod web;

pub use accounts::{Account, AccountChange, Accounts, IssuedToken, Token};
pub use listener::Listener;
pub use server::Server;
pub use settings::{Guest, Limits, MailLanguage, Oidc, Settings, SettingsError, Tls};
pub use web::Problem;
