//! Reads Java's serialisation as data. It gives up at the first thing that is not plain. No class is loaded, and
//! nothing in the stream is run.

use std::rc::Rc;

use agendum::{Text, Value};

use super::jdk::{Parts, labelled, list};

const MAGIC: [u8; 4] = [0xac, 0xed, 0, 5];
const FIRST_HANDLE: usize = 0x7e_0000;

const NULL: u8 = 0x70;
const REFERENCE: u8 = 0x71;
const CLASS: u8 = 0x72;
const OBJECT: u8 = 0x73;
const STRING: u8 = 0x74;
const ARRAY: u8 = 0x75;
const BLOCK: u8 = 0x77;
const END_OF_BLOCKS: u8 = 0x78;
const LONG_BLOCK: u8 = 0x7a;
const LONG_STRING: u8 = 0x7c;
const ENUM: u8 = 0x7e;

/// A class writes more than its fields, or writes all by itself.
const WRITES_MORE: u8 = 0x01 | 0x04;

const MAX_DEPTH: usize = 24;

/// A small stream can name one part so often that its value would be huge. This many times its size is allowed.
const MAX_GROWTH: usize = 64;

/// The value, if all of it is plain.
pub(super) fn plain(bytes: &[u8]) -> Option<Value> {
    let mut stream = Stream::open(bytes)?;
    stream.value().filter(|value| stream.rest.is_empty() && value.storable().is_ok())
}

/// The class of the outermost object.
pub(super) fn class(bytes: &[u8]) -> Option<Text> {
    let mut stream = Stream::open(bytes)?;
    matches!(stream.fixed()?, [OBJECT | ARRAY | ENUM, CLASS]).then(|| stream.short_text())?
}

struct Stream<'b> {
    rest: &'b [u8],
    handles: Vec<Handle>,
    depth: usize,
    /// About how many bytes the value has so far, counting a part each time that it is named.
    weight: usize,
    max_weight: usize,
}

enum Handle {
    /// It is being read, so naming it would make a cycle.
    Open,
    Class(Rc<Class>),
    Value(Value, usize),
}

struct Class {
    name: Text,
    writes_more: bool,
    /// Each with its type's code.
    fields: Vec<(u8, Text)>,
    parent: Option<Rc<Class>>,
}

impl<'b> Stream<'b> {
    fn open(bytes: &'b [u8]) -> Option<Self> {
        let (rest, max_weight) = (bytes.strip_prefix(&MAGIC)?, bytes.len().saturating_mul(MAX_GROWTH));
        Some(Self { rest, handles: Vec::new(), depth: 0, weight: 0, max_weight })
    }

    fn take(&mut self, count: usize) -> Option<&'b [u8]> {
        self.rest.split_off(..count).inspect(|taken| self.weight += taken.len())
    }

    fn fixed<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    fn byte(&mut self) -> Option<u8> {
        self.fixed().map(u8::from_be_bytes)
    }

    fn length(&mut self) -> Option<usize> {
        self.fixed().map(|bytes| u32::from_be_bytes(bytes) as usize)
    }

    fn short_text(&mut self) -> Option<Text> {
        let length = u16::from_be_bytes(self.fixed()?);
        modified_utf8(self.take(length.into())?)
    }

    fn handle(&mut self) -> Option<&Handle> {
        let number = self.length()?.checked_sub(FIRST_HANDLE)?;
        self.handles.get(number)
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let read = (self.depth <= MAX_DEPTH && self.weight <= self.max_weight).then(|| read(self))?;
        self.depth -= 1;
        read
    }

    /// Reads something that later parts can name.
    fn numbered(&mut self, read: impl FnOnce(&mut Self) -> Option<Value>) -> Option<Value> {
        let (number, before) = (self.handles.len(), self.weight);
        self.handles.push(Handle::Open);
        let value = self.nested(read)?;
        self.handles[number] = Handle::Value(value.clone(), self.weight - before);
        Some(value)
    }

    fn value(&mut self) -> Option<Value> {
        match self.byte()? {
            NULL => Some(Value::Null),
            REFERENCE => {
                let Handle::Value(value, weight) = self.handle()? else { return None };
                let (value, weight) = (value.clone(), *weight);
                self.weight += weight;
                (self.weight <= self.max_weight).then_some(value)
            }
            STRING => self.numbered(|stream| stream.short_text().map(Value::Text)),
            LONG_STRING => self.numbered(|stream| {
                let length = u64::from_be_bytes(stream.fixed()?).try_into().ok()?;
                modified_utf8(stream.take(length)?).map(Value::Text)
            }),
            ARRAY => self.class()?.and_then(|class| self.numbered(|stream| stream.array(&class))),
            OBJECT => self.class()?.and_then(|class| self.numbered(|stream| stream.object(&class))),
            ENUM => self.class()?.and_then(|class| self.numbered(|stream| labelled(&class.name, stream.value()?))),
            _ => None,
        }
    }

    /// The inner `None` is the end of a line of parents.
    fn class(&mut self) -> Option<Option<Rc<Class>>> {
        match self.byte()? {
            NULL => Some(None),
            REFERENCE if let Handle::Class(class) = self.handle()? => Some(Some(class.clone())),
            CLASS => self.nested(Self::new_class).map(Some),
            _ => None,
        }
    }

    fn new_class(&mut self) -> Option<Rc<Class>> {
        let (name, _version, number) = (self.short_text()?, self.take(8)?, self.handles.len());
        self.handles.push(Handle::Open);
        let (flags, count) = (self.byte()?, u16::from_be_bytes(self.fixed()?));
        let field = |_| {
            let (code, name) = (self.byte()?, self.short_text()?);
            if let b'L' | b'[' = code {
                self.value()?;
            }
            Some((code, name))
        };
        let fields = (0..count).map(field).collect::<Option<_>>()?;
        let parent = (self.byte()? == END_OF_BLOCKS).then(|| self.class())??;
        if std::iter::successors(parent.as_deref(), |class| class.parent.as_deref()).count() > MAX_DEPTH {
            return None;
        }
        let class = Rc::new(Class { name, writes_more: flags & WRITES_MORE != 0, fields, parent });
        self.handles[number] = Handle::Class(class.clone());
        Some(class)
    }

    fn array(&mut self, class: &Class) -> Option<Value> {
        let length = self.length()?;
        match class.name.as_bytes() {
            b"[B" => Some(Value::Bytes(self.take(length)?.into())),
            [b'[', code, ..] => {
                labelled(&class.name, list((0..length).map(|_| self.field(*code)).collect::<Option<_>>()?))
            }
            _ => None,
        }
    }

    fn field(&mut self, code: u8) -> Option<Value> {
        Some(match code {
            b'Z' => Value::Bool(self.byte()? != 0),
            b'B' => Value::Int(i8::from_be_bytes(self.fixed()?).into()),
            b'C' => String::from_utf16(&[u16::from_be_bytes(self.fixed()?)]).ok()?.as_str().into(),
            b'S' => Value::Short(i16::from_be_bytes(self.fixed()?)),
            b'I' => Value::Int(i32::from_be_bytes(self.fixed()?)),
            b'J' => Value::Long(i64::from_be_bytes(self.fixed()?)),
            // By way of its digits, so that 0.1 stays 0.1.
            b'F' => Value::Double(f32::from_be_bytes(self.fixed()?).to_string().parse().ok()?),
            b'D' => Value::Double(f64::from_be_bytes(self.fixed()?)),
            b'L' | b'[' => self.value()?,
            _ => return None,
        })
    }

    fn object(&mut self, class: &Class) -> Option<Value> {
        let mut parts = Parts::default();
        self.parts(class, &mut parts)?;
        parts.into_value(&class.name)
    }

    fn parts(&mut self, class: &Class, parts: &mut Parts) -> Option<()> {
        class.parent.iter().try_for_each(|parent| self.parts(parent, parts))?;
        for (code, name) in &class.fields {
            parts.fields.insert(name.clone(), self.field(*code)?);
        }
        if class.writes_more { self.blocks(parts) } else { Some(()) }
    }

    fn blocks(&mut self, parts: &mut Parts) -> Option<()> {
        loop {
            let length = match *self.rest.first()? {
                END_OF_BLOCKS => return self.byte().map(drop),
                BLOCK => self.fixed::<2>()?[1].into(),
                LONG_BLOCK => self.byte().and_then(|_| self.length())?,
                _ => {
                    parts.objects.push(self.value()?);
                    continue;
                }
            };
            parts.data.extend(self.take(length)?);
        }
    }
}

/// UTF-16, with each unit written as UTF-8 would write a character.
fn modified_utf8(mut bytes: &[u8]) -> Option<Text> {
    let mut units = Vec::with_capacity(bytes.len());
    while let Some(&first) = bytes.split_off_first() {
        let (mask, following) = match first {
            0x00..=0x7f => (0x7f, 0),
            0xc0..=0xdf => (0x1f, 1),
            0xe0..=0xef => (0x0f, 2),
            _ => return None,
        };
        let rest = bytes.split_off(..following)?;
        units.push(rest.iter().fold(u16::from(first & mask), |unit, byte| unit << 6 | u16::from(byte & 0x3f)));
    }
    String::from_utf16(&units).ok().map(Into::into)
}
