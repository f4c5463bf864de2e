//! Running statements.

use std::{ops::ControlFlow, rc::Rc};

use super::{Item, Machine};
use crate::{
    Error, Outcome, Variables,
    library::{Class, exception},
    semantics::Semantics,
    syntax::{Case, Catch, Declaration, Expr, ForEach, Loop, Program, Statement, Test, Try},
};

/// How a statement ended.
enum Flow {
    /// With the value that it has if it is the last one.
    Next(Item),
    Break,
    Continue,
    Return(Item),
}

impl Flow {
    const DONE: Self = Self::Next(Item::NULL);

    /// What a loop does after its body ended this way.
    fn in_loop(self) -> ControlFlow<Self> {
        match self {
            Self::Next(_) | Self::Continue => ControlFlow::Continue(()),
            Self::Break => ControlFlow::Break(Self::DONE),
            Self::Return(_) => ControlFlow::Break(self),
        }
    }
}

impl Machine<'_> {
    pub fn run_program(&mut self, program: &Program) -> Result<Outcome, Error> {
        for (name, method) in &program.methods {
            self.methods.entry(name.clone()).or_default().push(method.clone());
        }
        let result = self.scoped(|machine| {
            let result = machine.body(&program.body);
            if machine.semantics == Semantics::Java {
                machine.publish_locals();
            }
            result
        })?;
        let value = self.export_if_data(&result)?.unwrap_or_default();
        let mut assigned = Variables::new();
        for (name, item) in std::mem::take(&mut self.assigned) {
            assigned.extend(
                self.export_if_data(&item)?.filter(|value| value.storable().is_ok()).map(|value| (name, value)),
            );
        }
        Ok(Outcome { value, assigned })
    }

    /// Runs the statements of a script or a routine, for their value.
    pub(super) fn body(&mut self, statements: &[Statement]) -> Result<Item, Error> {
        Ok(match self.sequence(statements)? {
            Flow::Next(item) | Flow::Return(item) => item,
            Flow::Break | Flow::Continue => Item::NULL,
        })
    }

    fn block(&mut self, statements: &[Statement]) -> Result<Flow, Error> {
        if statements.iter().any(|statement| matches!(statement, Statement::Declare(_) | Statement::Unpack(..))) {
            self.scoped(|machine| machine.sequence(statements))
        } else {
            self.sequence(statements)
        }
    }

    fn sequence(&mut self, statements: &[Statement]) -> Result<Flow, Error> {
        let mut flow = Flow::DONE;
        for statement in statements {
            flow = self.nested(1, |machine| machine.execute(statement))?;
            if !matches!(flow, Flow::Next(_)) {
                break;
            }
        }
        Ok(flow)
    }

    fn execute(&mut self, statement: &Statement) -> Result<Flow, Error> {
        match statement {
            Statement::Expression(expr) => self.evaluate(expr).map(Flow::Next),
            Statement::Declare(all) => all.iter().try_fold(Item::NULL, |_, one| self.initialize(one)).map(Flow::Next),
            Statement::Unpack(names, list) => self.unpack(names, list),
            Statement::Block(block) => self.block(block),
            Statement::If(arms, otherwise) => {
                self.first_that_holds(arms).and_then(|chosen| self.block(chosen.unwrap_or(otherwise)))
            }
            Statement::Loop(repeated) => self.repeat(repeated),
            Statement::ForEach(each) => self.for_each(each),
            Statement::Switch(subject, cases) => self.switch(subject, cases),
            Statement::Try(attempt) => self.attempt(attempt),
            Statement::Throw(thrown) => self.evaluate(thrown).and_then(|thrown| match thrown {
                Item::Exception(error) => Err(Error::clone(&error)),
                other => Err(other.is_not("an exception to throw")),
            }),
            Statement::Return(expr) => self.evaluate(expr).map(Flow::Return),
            Statement::Break => Ok(Flow::Break),
            Statement::Continue => Ok(Flow::Continue),
        }
    }

    pub(super) fn initialize(&mut self, declaration: &Declaration) -> Result<Item, Error> {
        let item = match &declaration.initial {
            Some(initial) => self.evaluate(initial)?,
            None => declaration.class.map_or(Item::NULL, Class::default_value),
        };
        self.declare(declaration, item)
    }

    fn unpack(&mut self, names: &[Declaration], list: &Expr) -> Result<Flow, Error> {
        let list = self.evaluate(list)?;
        let mut items = self.items(&list)?.into_iter();
        for name in names {
            self.declare(name, items.next().unwrap_or(Item::NULL))?;
        }
        Ok(Flow::Next(list))
    }

    fn repeat(&mut self, repeated: &Loop) -> Result<Flow, Error> {
        let mut again = repeated.test == Test::AfterBody || self.holds(&repeated.condition)?;
        while again {
            if let ControlFlow::Break(flow) = self.block(&repeated.body)?.in_loop() {
                return Ok(flow);
            }
            repeated.update.iter().try_for_each(|update| self.evaluate(update).map(drop))?;
            again = self.holds(&repeated.condition)?;
        }
        Ok(Flow::DONE)
    }

    fn for_each(&mut self, each: &ForEach) -> Result<Flow, Error> {
        let items: Box<dyn Iterator<Item = Item>> = match self.evaluate(&each.items)? {
            Item::Range(range) => Box::new((0..).map_while(move |position| range.get(position))),
            other => Box::new(self.items(&other)?.into_iter()),
        };
        self.scoped(|machine| {
            for item in items {
                machine.budget.spend(1)?;
                machine.declare(&each.variable, item)?;
                if let ControlFlow::Break(flow) = machine.block(&each.body)?.in_loop() {
                    return Ok(flow);
                }
            }
            Ok(Flow::DONE)
        })
    }

    fn switch(&mut self, subject: &Expr, cases: &[Case]) -> Result<Flow, Error> {
        let first = self.matching_case(subject, cases)?;
        self.scoped(|machine| {
            let mut last = Item::NULL;
            for case in cases.iter().skip(first) {
                // The statement before a closing `break` gives the switch its value.
                let before_break = case.body.split_last().filter(|(last, _)| matches!(last, Statement::Break));
                match machine.sequence(before_break.map_or(&case.body, |(_, body)| body))? {
                    Flow::Next(item) if before_break.is_some() => return Ok(Flow::Next(item)),
                    Flow::Next(item) => last = item,
                    Flow::Break => return Ok(Flow::DONE),
                    leaving => return Ok(leaving),
                }
            }
            Ok(Flow::Next(last))
        })
    }

    /// The position of the case to start from, or one past the last.
    fn matching_case(&mut self, subject: &Expr, cases: &[Case]) -> Result<usize, Error> {
        let subject = self.evaluate(subject)?;
        for (position, case) in cases.iter().enumerate() {
            if let Some(label) = &case.label
                && self.evaluate(label).and_then(|label| self.is_case(&label, &subject))?
            {
                return Ok(position);
            }
        }
        Ok(cases.iter().position(|case| case.label.is_none()).unwrap_or(cases.len()))
    }

    fn attempt(&mut self, attempt: &Try) -> Result<Flow, Error> {
        let result = self.block(&attempt.body).or_else(|error| self.catch(error, &attempt.catches));
        if result.as_ref().is_err_and(|error| !error.is_catchable()) {
            return result;
        }
        match self.block(&attempt.finally)? {
            Flow::Next(_) => result,
            leaving => Ok(leaving),
        }
    }

    fn catch(&mut self, error: Error, catches: &[Catch]) -> Result<Flow, Error> {
        let accepts = |catch: &&Catch| {
            catch.classes.is_empty() || catch.classes.iter().any(|class| exception::is_instance(&error, class))
        };
        let Some(catch) = catches.iter().find(accepts).filter(|_| error.is_catchable()) else { return Err(error) };
        self.budget.build(size_of::<Error>() + error.to_string().len())?;
        self.scoped(|machine| {
            machine.define(&catch.name, Item::Exception(Rc::new(error)), None);
            machine.block(&catch.body)
        })
    }
}
