//! Makes a program hand a copy of each value that it stores to the host's `Trace`, and report the head of each loop.
//!
//! It works on class files, so the source is compiled once, as it was written.

use std::collections::BTreeSet;

use super::classfile::{ClassFile, Code, Pool, Reader};
use super::insert::{Insertions, insert, jump};

const TRACE: &str = "corrige/host/Trace";
/// A copy of a long or a double, and the variable's number.
const EXTRA_STACK: u16 = 3;

const SHORT_PUSH: u8 = 0x11;
const LOAD: u8 = 0x15;
const DUPLICATE: u8 = 0x59;
const DUPLICATE_TWO: u8 = 0x5c;
const INCREMENT: u8 = 0x84;
const PUT_STATIC: u8 = 0xb3;
const PUT_FIELD: u8 = 0xb5;
const INVOKE_STATIC: u8 = 0xb8;
const WIDE: u8 = 0xc4;

#[derive(Default)]
pub struct Traced {
    /// In the order given.
    pub classes: Vec<Vec<u8>>,
    /// Each as `scope:name`.
    pub variables: Vec<String>,
    /// The static numbers that are stored into, and those of them that their class gives a first value.
    statics: BTreeSet<String>,
    initialised: BTreeSet<String>,
    loops: i16,
}

impl Traced {
    /// The names for the host. A `#` marks a field that begins as 0 without any store to tell so.
    pub fn names(&self) -> String {
        let marked = |name: &String| match self.statics.contains(name) && !self.initialised.contains(name) {
            true => format!("#{name}"),
            false => name.clone(),
        };
        self.variables.iter().map(marked).collect::<Vec<_>>().join(" ")
    }
}

/// `None` if a class is too large to take the additions.
pub fn program(files: &[&[u8]]) -> Option<Traced> {
    let mut traced = Traced::default();
    for file in files {
        let mut class = ClassFile::parse(file)?;
        let class_name = class.pool.class_name(class.this)?.to_owned();
        for method in &mut class.methods {
            let (name, descriptor) = (class.pool.text(method.name)?, class.pool.text(method.descriptor)?);
            let own = (class_name.clone(), name.to_owned(), descriptor.to_owned());
            for (name, content) in &mut method.attributes {
                if class.pool.text(*name) == Some("Code") {
                    let mut code = Code::parse(content)?;
                    let insertions = Method { traced: &mut traced, pool: &mut class.pool, own: &own }.plan(&code)?;
                    insert(&mut code, &class.pool, &insertions)?;
                    code.max_stack = code.max_stack.checked_add(EXTRA_STACK)?;
                    *content = code.to_bytes()?;
                }
            }
        }
        traced.classes.push(class.to_bytes()?);
    }
    Some(traced)
}

/// The JVM's kinds of value, in the order of their load and store instructions.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Int,
    Long,
    Float,
    Double,
    Object,
}

impl Kind {
    fn of(descriptor: &str) -> Self {
        match descriptor {
            "I" | "S" | "B" | "C" | "Z" => Self::Int,
            "J" => Self::Long,
            "F" => Self::Float,
            "D" => Self::Double,
            _ => Self::Object,
        }
    }

    fn duplicate(self) -> u8 {
        if matches!(self, Self::Long | Self::Double) { DUPLICATE_TWO } else { DUPLICATE }
    }

    fn descriptor(self) -> &'static str {
        ["I", "J", "F", "D", "Ljava/lang/Object;"][self as usize]
    }
}

struct Local {
    /// It starts just after its first store.
    scope: std::ops::RangeInclusive<usize>,
    slot: u16,
    name: String,
    kind: Kind,
}

impl Local {
    fn load(&self) -> Vec<u8> {
        let [high, low] = self.slot.to_be_bytes();
        vec![WIDE, LOAD + self.kind as u8, high, low]
    }
}

struct Method<'a> {
    traced: &'a mut Traced,
    pool: &'a mut Pool,
    /// Its class, name and descriptor.
    own: &'a (String, String, String),
}

impl Method<'_> {
    fn plan(&mut self, code: &Code) -> Option<Insertions> {
        let (locals, listing) = (self.locals(code)?, code.listing()?);
        let mut insertions = Insertions::default();
        // Inside a constructor, `this` cannot be handed over yet.
        let is_unfinished = |local: &Local| local.slot == 0 && self.own.1 == "<init>";
        let parameters: Vec<&Local> = locals.iter().filter(|it| *it.scope.start() == 0 && !is_unfinished(it)).collect();
        for local in parameters {
            insertions.first.extend([local.load(), self.store_local(local)?].concat());
        }
        if listing.iter().any(|(_, instruction)| self.calls_itself(instruction)) {
            insertions.first.extend(self.loop_head()?);
        }
        let back = |&(offset, instruction): &(usize, &[u8])| {
            offset.checked_add_signed(jump(instruction).filter(|&distance| distance <= 0)? as isize)
        };
        for head in listing.iter().filter_map(back).collect::<BTreeSet<usize>>() {
            insertions.before.insert(head, self.loop_head()?);
        }
        for &(offset, instruction) in &listing {
            let named =
                |slot| locals.iter().find(|it| it.slot == slot && it.scope.contains(&(offset + instruction.len())));
            let before = match (*instruction.first()?, written_slot(instruction)) {
                (_, Some((slot, kind))) => {
                    let Some(local) = named(slot).filter(|local| kind.is_none_or(|kind| kind == local.kind as u8))
                    else {
                        continue;
                    };
                    if kind.is_none() {
                        insertions.after.insert(offset, [local.load(), self.store_local(local)?].concat());
                        continue;
                    }
                    [vec![local.kind.duplicate()], self.store_local(local)?].concat()
                }
                (PUT_STATIC, _) => {
                    let (class, name, descriptor) = self.pool.field(Reader(&instruction[1..]).short()?)?;
                    let (name, kind) = (format!("{class}:{name}"), Kind::of(descriptor));
                    self.traced.statics.extend((!descriptor.starts_with(['L', '['])).then(|| name.clone()));
                    self.traced.initialised.extend((self.own.1 == "<clinit>").then(|| name.clone()));
                    [vec![kind.duplicate()], self.store(name, kind)?].concat()
                }
                // Stores into fields and arrays.
                (PUT_FIELD | 0x4f..=0x56, _) => {
                    insertions.after.insert(offset, self.call("touch", "()V")?);
                    continue;
                }
                _ => continue,
            };
            insertions.before.entry(offset).or_default().extend(before);
        }
        Some(insertions)
    }

    fn locals(&self, code: &Code) -> Option<Vec<Local>> {
        let table = code.attributes.iter().find(|(name, _)| self.pool.text(*name) == Some("LocalVariableTable"));
        let Some((_, table)) = table else { return Some(Vec::new()) };
        Reader(table).list(|reader| {
            let (start, length) = (usize::from(reader.short()?), usize::from(reader.short()?));
            let name = self.pool.text(reader.short()?).unwrap_or("_").to_owned();
            let kind = Kind::of(self.pool.text(reader.short()?).unwrap_or_default());
            Some(Local { scope: start..=start + length, name, kind, slot: reader.short()? })
        })
    }

    fn calls_itself(&self, instruction: &[u8]) -> bool {
        let (class, name, descriptor) = self.own;
        matches!(*instruction, [0xb6..=INVOKE_STATIC, high, low]
            if self.pool.method(u16::from_be_bytes([high, low])) == Some((class, name, descriptor)))
    }

    fn store_local(&mut self, local: &Local) -> Option<Vec<u8>> {
        self.store(format!("{}.{}:{}", self.own.0, self.own.1, local.name), local.kind)
    }

    /// Hands over the value on top of the stack.
    fn store(&mut self, name: String, kind: Kind) -> Option<Vec<u8>> {
        let variables = &mut self.traced.variables;
        let number = variables.iter().position(|known| *known == name).unwrap_or_else(|| {
            variables.push(name);
            variables.len() - 1
        });
        Some([push(number.try_into().ok()?), self.call("store", &format!("({}I)V", kind.descriptor()))?].concat())
    }

    fn loop_head(&mut self) -> Option<Vec<u8>> {
        self.traced.loops = self.traced.loops.checked_add(1)?;
        Some([push(self.traced.loops), self.call("loop", "(I)V")?].concat())
    }

    fn call(&mut self, name: &str, descriptor: &str) -> Option<Vec<u8>> {
        let [high, low] = self.pool.intern_method(TRACE, name, descriptor)?.to_be_bytes();
        Some(vec![INVOKE_STATIC, high, low])
    }
}

fn push(number: i16) -> Vec<u8> {
    let [high, low] = number.to_be_bytes();
    vec![SHORT_PUSH, high, low]
}

/// The local that an instruction writes, with the number of its [`Kind`] unless it is an increment.
fn written_slot(instruction: &[u8]) -> Option<(u16, Option<u8>)> {
    const STORE: u8 = 0x36;
    const STORE_IN_0: u8 = 0x3b;
    Some(match *instruction {
        [opcode @ STORE..STORE_IN_0, slot] => (slot.into(), Some(opcode - STORE)),
        [opcode @ STORE_IN_0..=0x4e] => (((opcode - STORE_IN_0) % 4).into(), Some((opcode - STORE_IN_0) / 4)),
        [WIDE, opcode @ STORE..STORE_IN_0, high, low] => (u16::from_be_bytes([high, low]), Some(opcode - STORE)),
        [INCREMENT, slot, _] => (slot.into(), None),
        [WIDE, INCREMENT, high, low, _, _] => (u16::from_be_bytes([high, low]), None),
        _ => return None,
    })
}
