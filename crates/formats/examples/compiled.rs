//! Writes what each given file compiles to into `FILE.compiled`, without its layout, for comparing two files.

use agendum_formats::{Options, Resource, read};

fn main() -> std::io::Result<()> {
    for path in std::env::args().skip(1) {
        let mut definitions = read(&Resource::new("file.bpmn", std::fs::read(&path)?), &Options::default()).definitions;
        definitions.iter_mut().for_each(|definition| definition.diagram = Default::default());
        std::fs::write(format!("{path}.compiled"), format!("{definitions:#?}"))?;
    }
    Ok(())
}
