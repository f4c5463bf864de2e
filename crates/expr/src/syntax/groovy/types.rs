//! Names of classes: in imports, declarations, casts and expressions.

use super::Parser;
use crate::{
    library::Class,
    limits::MAX_SYNTAX_DEPTH,
    syntax::{
        Expr,
        cursor::{Cursor, Parsed, continues_word, starts_word},
    },
};

/// Classes that Groovy imports by itself and the subset lacks. Any other capitalized name may be a bean.
const MISSING_CLASSES: &str = "Base64 Character Class ClassLoader Currency Eval File GroovyShell GroovySystem \
    InetAddress Locale Optional ProcessBuilder Random Runtime Thread URI URL URLDecoder URLEncoder";

/// How the names of packages begin.
const PACKAGE_ROOTS: [&str; 8] = ["java", "javax", "groovy", "org", "com", "net", "io", "cn"];

/// Text that has the shape of a type, which may not be one that exists.
#[derive(Clone, Copy)]
pub(super) struct TypeName<'s> {
    at: Cursor<'s>,
    name: &'s str,
    is_array: bool,
}

impl TypeName<'_> {
    /// An array of anything is a list.
    pub fn resolve(self) -> Parsed<&'static Class> {
        let class =
            Class::named(self.name).and_then(|class| if self.is_array { Class::named("List") } else { Some(class) });
        class.map_or_else(|| self.at.fail(format!("the class `{}` is not available to scripts", self.name)), Ok)
    }
}

fn is_capitalized(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_uppercase())
}

impl<'s> Parser<'s> {
    /// Reads from after `import`. Every known class can be named without one, so it is only checked.
    pub(super) fn import(&mut self) -> Parsed<()> {
        let is_static = self.eat("static");
        self.skip();
        let at = self.cursor;
        let path = self.cursor.take_while(|c| continues_word(c) || c == '.' || c == '*');
        let is_known = match path.rsplit_once('.') {
            Some((class, _)) if is_static => Class::named(class).is_some_and(|class| class.simple_name() == "Spin"),
            Some((package, "*")) => Class::is_package(package),
            _ => Class::named(path).is_some(),
        };
        if is_known { Ok(()) } else { at.fail(format!("the import `{path}` is not available to scripts")) }
    }

    /// Reads a primitive type or a capitalized class name, with its package, type arguments and brackets.
    pub(super) fn type_name(&mut self) -> Option<TypeName<'s>> {
        self.attempt(|parser| {
            parser.skip();
            let at = parser.cursor;
            let mut last = parser.identifier()?;
            while parser.cursor.eat(".") {
                last = parser.cursor.word()?;
            }
            let name = parser.cursor.since(at);
            if !is_capitalized(last) && Class::named(name).is_none() {
                return None;
            }
            parser.attempt(Self::type_arguments);
            let mut is_array = false;
            while parser.cursor.eat("[]") {
                is_array = true;
            }
            Some(TypeName { at, name, is_array })
        })
    }

    /// Skips `<String, List<Long>>`, which changes nothing at run time.
    fn type_arguments(&mut self) -> Option<()> {
        self.eat("<").then_some(())?;
        let mut open = 1;
        while open > 0 {
            self.cursor.take_while(|c| continues_word(c) || " ,.?[]".contains(c));
            match self.cursor.bump()? {
                '<' if open < MAX_SYNTAX_DEPTH => open += 1,
                '>' => open -= 1,
                _ => return None,
            }
        }
        Some(())
    }

    pub(super) fn class(&mut self) -> Parsed<&'static Class> {
        self.type_name().map_or_else(|| self.cursor.expected("a class"), TypeName::resolve)
    }

    /// A type in brackets is a cast only if an operand follows; `(MAX) - 1` is a subtraction.
    pub(super) fn cast(&mut self) -> Option<TypeName<'s>> {
        let class = self.eat("(").then(|| self.type_name())?.filter(|_| self.eat(")"))?;
        self.skip();
        let next = self.cursor.peek()?;
        let is_operator = self.at("in") || self.at("as") || self.at("instanceof");
        let is_operand = starts_word(next) || next.is_ascii_digit() || "\"'([".contains(next);
        let is_signed = next == '-' && Class::named(class.name).is_some();
        ((is_operand && !is_operator) || is_signed).then_some(class)
    }

    /// Reads a class where a name could stand, and checks the static member that follows it.
    pub(super) fn class_operand(&mut self) -> Parsed<Option<Expr>> {
        let Some(name) = self.attempt(Self::class_in_expression) else { return Ok(None) };
        let class = name.resolve()?;
        let mut ahead = self.cursor;
        match ahead.eat(".").then(|| ahead.word()).flatten() {
            Some("class") => self.cursor = ahead,
            Some(member) if !class.has_static(member) => {
                return name.at.fail(format!("`{}.{member}` is not available to scripts", name.name));
            }
            _ => {}
        }
        Ok(Some(Expr::Class(class)))
    }

    fn class_in_expression(&mut self) -> Option<TypeName<'s>> {
        let at = self.cursor;
        let first = self.identifier().filter(|first| !self.own_names.contains(*first))?;
        let is_class = if PACKAGE_ROOTS.contains(&first) {
            let (mut last, mut package_parts) = (first, 0);
            while !is_capitalized(last) {
                last = self.cursor.eat(".").then(|| self.cursor.word())??;
                package_parts += 1;
            }
            // `org.Name` is more likely a property of a variable.
            package_parts >= 2
        } else {
            let is_missing = || self.cursor.at(".") && MISSING_CLASSES.split(' ').any(|missing| missing == first);
            is_capitalized(first) && (Class::named(first).is_some() || is_missing())
        };
        is_class.then(|| TypeName { at, name: self.cursor.since(at), is_array: false })
    }
}
