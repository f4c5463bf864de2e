//! An engine's line to the database that all share.

use std::sync::Arc;

use agendum::store::sql::{Database, Session, SqlStore};
use agendum::store::{Error, Result};

use super::planted::Defect;
use super::weather::Access;
use super::world::{Fate, World};

pub struct Line<D> {
    pub store: Arc<SqlStore<D>>,
    pub defect: Option<Defect>,
    pub world: Arc<World>,
    pub node: usize,
}

type Method<D> = fn(&D, Session<'_>) -> Result<()>;

impl<D: Database> Line<D> {
    fn reading(&self, read: Method<D>, session: Session<'_>) -> Result<()> {
        match self.world.fate(self.node, Access::Read) {
            Fate::Succeeds => read(self.store.database(), session),
            _ => Err(Error::Database("the line is down".into())),
        }
    }

    fn writing(&self, write: Method<D>, session: Session<'_>) -> Result<()> {
        let unconfirmed = Error::UnknownOutcome("the line went dead".into());
        let (lands, answer) = match (self.world.fate(self.node, Access::Write), self.defect) {
            (Fate::Unconfirmed { lands: false }, Some(Defect::ConfirmsWhatIsLost)) => (false, Ok(())),
            (Fate::Unconfirmed { lands: true }, Some(Defect::DeniesWhatHasLanded)) => (true, Err(Error::Full)),
            (Fate::Succeeds, _) => (true, Ok(())),
            (Fate::Fails, _) => (false, Err(Error::Full)),
            (Fate::Unconfirmed { lands }, _) => (lands, Err(unconfirmed)),
        };
        let mut said = Ok(());
        let written = write(self.store.database(), &mut |connection| {
            said = session(connection);
            if lands { said.clone() } else { Err(Error::Full) }
        });
        if lands { written.and(answer) } else { said.and(answer) }
    }
}

impl<D: Database> Database for Line<D> {
    fn read(&self, session: Session<'_>) -> Result<()> {
        self.reading(D::read, session)
    }

    fn peek(&self, session: Session<'_>) -> Result<()> {
        self.reading(D::peek, session)
    }

    fn write(&self, session: Session<'_>) -> Result<()> {
        self.writing(D::write, session)
    }

    fn write_beside(&self, session: Session<'_>) -> Result<()> {
        self.writing(D::write_beside, session)
    }
}
