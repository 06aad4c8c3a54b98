//! The dashboard within the daemon, across reloads.

use anyhow::Result;
use tokio::sync::watch;
use tokio::task::JoinSet;

use super::schedule::log;
use crate::clock::Clock;
use crate::config::Web;
use crate::web::{Served, WebServer};

pub struct Dashboard {
    /// The settings that it is being served under.
    web: Option<Web>,
    task: JoinSet<()>,
    served: watch::Sender<Served>,
    clock: Clock,
}

impl Dashboard {
    pub async fn start(served: Served, clock: Clock) -> Result<Self> {
        let web = served.config.web.clone();
        let mut dashboard = Self { web: None, task: JoinSet::new(), served: watch::Sender::new(served), clock };
        dashboard.listen(web.as_ref()).await?;
        Ok(dashboard)
    }

    pub fn show(&self, served: Served) {
        self.served.send_replace(served);
    }

    /// Goes over to other settings. If they cannot be used, the present ones stay.
    pub async fn switch(&mut self, web: Option<&Web>) -> Result<()> {
        if web == self.web.as_ref() {
            return Ok(());
        }
        if let Some(web) = web {
            WebServer::check(web)?;
        }
        // The new address may overlap with the old one, so only trying it shows whether it is free.
        let before = self.web.take();
        self.task.shutdown().await;
        let switched = self.listen(web).await;
        if switched.is_err() {
            self.listen(before.as_ref()).await.unwrap_or_else(|error| log(&error));
        }
        switched
    }

    async fn listen(&mut self, web: Option<&Web>) -> Result<()> {
        let Some(web) = web else { return Ok(()) };
        let server = WebServer::bind(web).await?;
        tracing::info!("the dashboard is at http://{}/", server.address()?);
        let serving = server.serve(self.served.subscribe(), self.clock.clone());
        self.task.spawn(async move { serving.await.unwrap_or_else(|error| log(&error)) });
        self.web = Some(web.clone());
        Ok(())
    }
}
