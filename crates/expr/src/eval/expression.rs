//! Evaluating expressions.

use std::slice;

use super::{Item, Machine, Range};
use crate::{
    Error, Text,
    library::exception::NULL_POINTER,
    syntax::{Access, Assignment, Expr, Link, Navigation, Operator, Unary, Yields},
};

/// Where an assignment puts its value.
pub(crate) enum Place {
    Name(Text),
    Member { of: Item, key: Item },
}

impl Machine<'_> {
    pub fn evaluate(&mut self, expr: &Expr) -> Result<Item, Error> {
        self.nested(1, |machine| match expr {
            Expr::Constant(value) => Ok(Item::Plain(value.clone())),
            Expr::Name(name) => machine.read(name),
            Expr::Variable(name) => machine.variable_or_null(name),
            Expr::IsDefined(name) => machine.is_defined(name).map(Item::from),
            Expr::Class(class) => Ok(Item::Class(class)),
            Expr::Template(parts) => machine.template(parts),
            Expr::List(items) => machine.with_all(items, |machine, items| machine.list(items)),
            Expr::Map(entries) => machine.map_literal(entries),
            Expr::Unary(operator, operand) => machine.unary(*operator, operand),
            Expr::Operations(first, rest) => machine.operations(first, rest),
            Expr::Choice(arms, otherwise) => machine.choose(arms, otherwise),
            Expr::Chain(base, links) => machine.chain(base, links),
            Expr::Function(function, all) => machine.with_all(all, |machine, all| function.call(machine, &all)),
            Expr::Invoke(name, all) => machine.with_all(all, |machine, all| machine.invoke(name, &all)),
            Expr::New(class, all) => machine.with_all(all, |machine, all| machine.construct(class, &all)),
            Expr::Closure(routine) => machine.closure(routine),
            Expr::Assign(assignment) => machine.assignment(assignment),
        })
    }

    pub(super) fn holds(&mut self, condition: &Expr) -> Result<bool, Error> {
        let item = self.evaluate(condition)?;
        self.truth(&item)
    }

    fn with_all(
        &mut self,
        exprs: &[Expr],
        then: impl FnOnce(&mut Self, Vec<Item>) -> Result<Item, Error>,
    ) -> Result<Item, Error> {
        let mut items = Vec::with_capacity(exprs.len());
        for expr in exprs {
            items.push(self.evaluate(expr)?);
        }
        then(self, items)
    }

    fn template(&mut self, parts: &[Expr]) -> Result<Item, Error> {
        self.with_all(parts, |machine, mut parts| {
            if machine.semantics.overlooks_null() {
                parts.retain(|part| !part.is_null());
            }
            machine.join(&parts, "")
        })
    }

    fn map_literal(&mut self, entries: &[(Expr, Expr)]) -> Result<Item, Error> {
        let mut evaluated = Vec::with_capacity(entries.len());
        for (key, value) in entries {
            evaluated.push((self.evaluate(key)?, self.evaluate(value)?));
        }
        self.map(evaluated)
    }

    fn unary(&mut self, operator: Unary, operand: &Expr) -> Result<Item, Error> {
        let item = self.evaluate(operand)?;
        match operator {
            Unary::Negate => self.negate(&item),
            Unary::Not => self.truth(&item).map(|truth| (!truth).into()),
            Unary::Empty => Ok(self.is_empty(&item).into()),
            Unary::Tilde => self.call(&item, "bitwiseNegate", &[]),
        }
    }

    fn operations(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Result<Item, Error> {
        let mut result = self.evaluate(first)?;
        for (operator, operand) in rest {
            result = self
                .operate_lazily(*operator, result, operand)
                .map_err(|error| self.blame_unset(error, *operator, [first, operand]))?;
        }
        Ok(result)
    }

    /// SpEL reads an unset `#name` as null. Where an operator refuses that null, the name is the better error.
    fn blame_unset(&mut self, error: Error, operator: Operator, operands: [&Expr; 2]) -> Error {
        let refused_null = matches!(operator, Operator::Order(_) | Operator::Arithmetic(_))
            && matches!(&error, Error::Thrown { class, .. } if class == NULL_POINTER);
        let unset = operands.into_iter().find_map(|operand| match operand {
            Expr::Variable(name) if refused_null && matches!(self.context.variable(name), Ok(None)) => {
                Some(name.clone())
            }
            _ => None,
        });
        unset.map_or(error, Error::UnknownName)
    }

    /// Evaluates `right` only if the operator needs it.
    fn operate_lazily(&mut self, operator: Operator, left: Item, right: &Expr) -> Result<Item, Error> {
        if matches!(operator, Operator::And | Operator::Or | Operator::Elvis) {
            let holds = if operator == Operator::Elvis { self.is_present(&left) } else { self.truth(&left) };
            match (operator, holds?) {
                (Operator::And, false) => return Ok(false.into()),
                (Operator::Or, true) => return Ok(true.into()),
                (Operator::Elvis, true) => return Ok(left),
                _ => {}
            }
        }
        let right = self.evaluate(right)?;
        self.operate(operator, &left, &right)
    }

    fn operate(&mut self, operator: Operator, a: &Item, b: &Item) -> Result<Item, Error> {
        let truth = match operator {
            Operator::And | Operator::Or => self.truth(b),
            Operator::Equal => self.operands_equal(a, b),
            Operator::NotEqual => self.operands_equal(a, b).map(|equal| !equal),
            Operator::Order(order) => self.operands_ordered(order, a, b),
            Operator::In => self.is_case(b, a),
            Operator::NotIn => self.is_case(b, a).map(|found| !found),
            Operator::Match => self.matches_whole(a, b),
            Operator::Elvis => return Ok(b.clone()),
            Operator::Compare => return self.compare(a, b).map(|ordering| (ordering as i32).into()),
            Operator::Arithmetic(arithmetic) => return self.arithmetic(arithmetic, a, b),
            Operator::Method(name) => return self.call(a, name, slice::from_ref(b)),
            Operator::Range | Operator::RangeExclusive => return range(operator, a, b),
            Operator::Find => return self.matcher(a, b),
        };
        truth.map(Item::from)
    }

    fn choose(&mut self, arms: &[(Expr, Expr)], otherwise: &Expr) -> Result<Item, Error> {
        let chosen = self.first_that_holds(arms)?;
        self.evaluate(chosen.unwrap_or(otherwise))
    }

    pub(super) fn first_that_holds<'a, T>(&mut self, arms: &'a [(Expr, T)]) -> Result<Option<&'a T>, Error> {
        for (condition, arm) in arms {
            if self.holds(condition)? {
                return Ok(Some(arm));
            }
        }
        Ok(None)
    }

    fn chain(&mut self, base: &Expr, links: &[Link]) -> Result<Item, Error> {
        let mut item = self.evaluate(base)?;
        for Link { navigation, access } in links {
            item = match navigation {
                Navigation::Safe | Navigation::Spread if item.is_null() => break,
                Navigation::Plain | Navigation::Safe => self.access(&item, access),
                Navigation::Spread => self.spread(&item, access),
            }?;
        }
        Ok(item)
    }

    fn spread(&mut self, collection: &Item, access: &Access) -> Result<Item, Error> {
        let mut items = self.items(collection)?;
        for item in items.iter_mut().filter(|item| !item.is_null()) {
            *item = self.access(item, access)?;
        }
        self.list(items)
    }

    fn access(&mut self, item: &Item, access: &Access) -> Result<Item, Error> {
        match access {
            Access::Member(key) => self.evaluate(key).and_then(|key| self.member(item, &key)),
            Access::Call(name, all) => self.with_all(all, |machine, all| machine.call(item, name, &all)),
        }
    }

    fn assignment(&mut self, assignment: &Assignment) -> Result<Item, Error> {
        let place = self.place(&assignment.target)?;
        let Some(operator) = assignment.operator else {
            return self.evaluate(&assignment.value).and_then(|item| self.store(place, item));
        };
        let old = match &place {
            Place::Name(name) => self.read(name),
            Place::Member { of, key } => self.member(of, key),
        }?;
        let new = self.operate_lazily(operator, old.clone(), &assignment.value)?;
        self.store(place, new).map(|new| if assignment.yields == Yields::OldValue { old } else { new })
    }

    pub fn place(&mut self, target: &Expr) -> Result<Place, Error> {
        match target {
            Expr::Name(name) => Ok(Place::Name(name.clone())),
            Expr::Chain(base, links) if let [path @ .., Link { access: Access::Member(key), .. }] = &links[..] => {
                Ok(Place::Member { of: self.chain(base, path)?, key: self.evaluate(key)? })
            }
            _ => Err(Error::failed("only a name, a property or an item can be assigned to")),
        }
    }

    pub fn store(&mut self, place: Place, item: Item) -> Result<Item, Error> {
        match place {
            Place::Name(name) => self.assign(name, item),
            Place::Member { of, key } => self.set_member(&of, key, item.clone()).map(|()| item),
        }
    }
}

fn range(operator: Operator, from: &Item, to: &Item) -> Result<Item, Error> {
    let whole = |end: &Item| end.long().ok().filter(|n| end.scalar().is_ok_and(|end| end.same_as(&(*n).into())));
    let bound = |end: &Item| whole(end).ok_or_else(|| end.is_not("a whole number as the end of a range"));
    Ok(Item::Range(Range { from: bound(from)?, to: bound(to)?, includes_end: operator == Operator::Range }))
}
