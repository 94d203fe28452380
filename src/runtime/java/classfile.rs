//! Reads and writes as much of a class file as patching needs (JVM specification, chapter 4).
//!
//! Every function gives `None` for a file that is malformed or would outgrow the format.

pub const STATIC: u16 = 0x0008;
pub const FINAL: u16 = 0x0010;

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Text(Vec<u8>),
    Integer(i32),
    Long(i64),
    Class(u16),
    Literal(u16),
    Method {
        in_interface: bool,
        class: u16,
        signature: u16,
    },
    Signature {
        name: u16,
        descriptor: u16,
    },
    Handle {
        kind: u8,
        target: u16,
    },
    Other {
        tag: u8,
        bytes: Vec<u8>,
    },
    /// Index 0, and the one after a long or a double.
    Gap,
}

pub struct Pool(pub Vec<Constant>);

pub struct ClassFile {
    header: Vec<u8>,
    pub pool: Pool,
    access: u16,
    pub this: u16,
    pub parent: u16,
    interfaces: Vec<u16>,
    pub fields: Vec<Member>,
    pub methods: Vec<Member>,
    attributes: Vec<u8>,
}

pub struct Member {
    pub access: u16,
    pub name: u16,
    pub descriptor: u16,
    /// Each with the index of its name.
    pub attributes: Vec<(u16, Vec<u8>)>,
}

/// The `Code` attribute of a method.
pub struct Code {
    pub max_stack: u16,
    max_locals: u16,
    pub instructions: Vec<u8>,
    /// Start, end, target and the class caught.
    pub handlers: Vec<[u16; 4]>,
    /// Each with the index of its name.
    pub attributes: Vec<(u16, Vec<u8>)>,
}

pub struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    fn bytes(&mut self, count: usize) -> Option<Vec<u8>> {
        self.0.split_off(..count).map(Vec::from)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    pub fn short(&mut self) -> Option<u16> {
        self.array().map(u16::from_be_bytes)
    }

    fn block(&mut self) -> Option<Vec<u8>> {
        let length = u32::from_be_bytes(self.array()?);
        self.bytes(length as usize)
    }

    pub fn list<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.short()?).map(|_| item(self)).collect()
    }

    fn member(&mut self) -> Option<Member> {
        let (access, name, descriptor) = (self.short()?, self.short()?, self.short()?);
        Some(Member { access, name, descriptor, attributes: self.attributes()? })
    }

    fn attributes(&mut self) -> Option<Vec<(u16, Vec<u8>)>> {
        self.list(|r| Some((r.short()?, r.block()?)))
    }

    fn constant(&mut self) -> Option<Constant> {
        let [tag] = self.array()?;
        Some(match tag {
            1 => Constant::Text(self.short().and_then(|length| self.bytes(length.into()))?),
            3 => Constant::Integer(i32::from_be_bytes(self.array()?)),
            5 => Constant::Long(i64::from_be_bytes(self.array()?)),
            7 => Constant::Class(self.short()?),
            8 => Constant::Literal(self.short()?),
            10 | 11 => Constant::Method { in_interface: tag == 11, class: self.short()?, signature: self.short()? },
            12 => Constant::Signature { name: self.short()?, descriptor: self.short()? },
            15 => Constant::Handle { kind: self.array::<1>()?[0], target: self.short()? },
            16 | 19 | 20 => Constant::Other { tag, bytes: self.bytes(2)? },
            4 | 9 | 17 | 18 => Constant::Other { tag, bytes: self.bytes(4)? },
            6 => Constant::Other { tag, bytes: self.bytes(8)? },
            _ => return None,
        })
    }
}

pub struct Writer(pub Vec<u8>);

impl Writer {
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    pub fn shorts(&mut self, values: &[u16]) -> &mut Self {
        self.0.extend(values.iter().flat_map(|value| value.to_be_bytes()));
        self
    }

    pub fn count(&mut self, count: usize) -> Option<&mut Self> {
        Some(self.shorts(&[count.try_into().ok()?]))
    }

    fn block(&mut self, bytes: &[u8]) -> Option<&mut Self> {
        Some(self.bytes(&u32::try_from(bytes.len()).ok()?.to_be_bytes()).bytes(bytes))
    }

    fn attributes(&mut self, attributes: &[(u16, Vec<u8>)]) -> Option<&mut Self> {
        self.count(attributes.len())?;
        for (name, content) in attributes {
            self.shorts(&[*name]).block(content)?;
        }
        Some(self)
    }

    fn constant(&mut self, constant: &Constant) -> Option<&mut Self> {
        Some(match *constant {
            Constant::Text(ref text) => self.bytes(&[1]).count(text.len())?.bytes(text),
            Constant::Integer(value) => self.bytes(&[3]).bytes(&value.to_be_bytes()),
            Constant::Long(value) => self.bytes(&[5]).bytes(&value.to_be_bytes()),
            Constant::Class(name) => self.bytes(&[7]).shorts(&[name]),
            Constant::Literal(text) => self.bytes(&[8]).shorts(&[text]),
            Constant::Method { in_interface, class, signature } => {
                self.bytes(&[10 + u8::from(in_interface)]).shorts(&[class, signature])
            }
            Constant::Signature { name, descriptor } => self.bytes(&[12]).shorts(&[name, descriptor]),
            Constant::Handle { kind, target } => self.bytes(&[15, kind]).shorts(&[target]),
            Constant::Other { tag, ref bytes } => self.bytes(&[tag]).bytes(bytes),
            Constant::Gap => self,
        })
    }
}

impl ClassFile {
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader(bytes);
        let header = reader.bytes(8).filter(|header| header.starts_with(&[0xca, 0xfe, 0xba, 0xbe]))?;
        let mut pool = vec![Constant::Gap];
        let count = usize::from(reader.short()?);
        while pool.len() < count {
            pool.push(reader.constant()?);
            if matches!(pool.last(), Some(Constant::Long(_) | Constant::Other { tag: 6, .. })) {
                pool.push(Constant::Gap);
            }
        }
        (pool.len() == count).then_some(())?;
        Some(Self {
            header,
            pool: Pool(pool),
            access: reader.short()?,
            this: reader.short()?,
            parent: reader.short()?,
            interfaces: reader.list(Reader::short)?,
            fields: reader.list(Reader::member)?,
            methods: reader.list(Reader::member)?,
            attributes: reader.0.to_vec(),
        })
    }

    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        let mut writer = Writer(self.header.clone());
        writer.count(self.pool.0.len())?;
        for constant in &self.pool.0 {
            writer.constant(constant)?;
        }
        writer.shorts(&[self.access, self.this, self.parent]).count(self.interfaces.len())?.shorts(&self.interfaces);
        for members in [&self.fields, &self.methods] {
            writer.count(members.len())?;
            for member in members {
                writer.shorts(&[member.access, member.name, member.descriptor]).attributes(&member.attributes)?;
            }
        }
        writer.bytes(&self.attributes);
        Some(writer.0)
    }
}

impl Pool {
    pub fn get(&self, index: u16) -> Option<&Constant> {
        self.0.get(usize::from(index))
    }

    pub fn text(&self, index: u16) -> Option<&str> {
        let Constant::Text(bytes) = self.get(index)? else { return None };
        str::from_utf8(bytes).ok()
    }

    pub fn class_name(&self, index: u16) -> Option<&str> {
        let &Constant::Class(name) = self.get(index)? else { return None };
        self.text(name)
    }

    /// The class, name and descriptor of a method reference.
    pub fn method(&self, index: u16) -> Option<(&str, &str, &str)> {
        let &Constant::Method { class, signature, .. } = self.get(index)? else { return None };
        let &Constant::Signature { name, descriptor } = self.get(signature)? else { return None };
        Some((self.class_name(class)?, self.text(name)?, self.text(descriptor)?))
    }

    /// The class, name and descriptor of a field reference.
    pub fn field(&self, index: u16) -> Option<(&str, &str, &str)> {
        let Constant::Other { tag: 9, bytes } = self.get(index)? else { return None };
        let mut reader = Reader(bytes);
        let class = self.class_name(reader.short()?)?;
        let &Constant::Signature { name, descriptor } = self.get(reader.short()?)? else { return None };
        Some((class, self.text(name)?, self.text(descriptor)?))
    }

    /// The index of `constant`, which is appended unless it is there.
    pub fn intern(&mut self, constant: Constant) -> Option<u16> {
        let index = self.0.iter().position(|known| *known == constant).unwrap_or_else(|| {
            self.0.push(constant);
            self.0.len() - 1
        });
        index.try_into().ok()
    }

    pub fn intern_text(&mut self, text: &str) -> Option<u16> {
        self.intern(Constant::Text(text.into()))
    }

    pub fn intern_class(&mut self, name: &str) -> Option<u16> {
        let name = self.intern_text(name)?;
        self.intern(Constant::Class(name))
    }

    pub fn intern_method(&mut self, class: &str, name: &str, descriptor: &str) -> Option<u16> {
        let signature =
            Constant::Signature { name: self.intern_text(name)?, descriptor: self.intern_text(descriptor)? };
        let (class, signature) = (self.intern_class(class)?, self.intern(signature)?);
        self.intern(Constant::Method { in_interface: false, class, signature })
    }
}

impl Code {
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader(bytes);
        Some(Self {
            max_stack: reader.short()?,
            max_locals: reader.short()?,
            instructions: reader.block()?,
            handlers: reader.list(|r| Some([r.short()?, r.short()?, r.short()?, r.short()?]))?,
            attributes: reader.attributes()?,
        })
    }

    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        let mut writer = Writer(Vec::new());
        writer.shorts(&[self.max_stack, self.max_locals]);
        writer.block(&self.instructions)?.count(self.handlers.len())?;
        writer.shorts(self.handlers.as_flattened()).attributes(&self.attributes)?;
        Some(writer.0)
    }

    /// The offset and the bytes of each instruction.
    pub fn listing(&self) -> Option<Vec<(usize, &[u8])>> {
        let (mut listing, mut offset) = (Vec::new(), 0);
        while offset < self.instructions.len() {
            let length = self.length_at(offset)?;
            listing.push((offset, &self.instructions[offset..offset + length]));
            offset += length;
        }
        Some(listing)
    }

    /// The length of the instruction at `offset`, which all lies within the code.
    pub fn length_at(&self, offset: usize) -> Option<usize> {
        let padded = 4 - offset % 4;
        let operand = |number: usize| {
            Reader(self.instructions.get(offset + padded + 4 * number..)?)
                .array()
                .map(i32::from_be_bytes)
                .map(i64::from)
        };
        let length = match self.instructions.get(offset)? {
            0x10 | 0x12 | 0x15..=0x19 | 0x36..=0x3a | 0xa9 | 0xbc => 2,
            0x11 | 0x13 | 0x14 | 0x84 | 0x99..=0xa8 | 0xb2..=0xb8 | 0xbb | 0xbd | 0xc0 | 0xc1 | 0xc6 | 0xc7 => 3,
            0xc5 => 4,
            0xb9 | 0xba | 0xc8 | 0xc9 => 5,
            // wide, tableswitch and lookupswitch
            0xc4 if self.instructions.get(offset + 1) == Some(&0x84) => 6,
            0xc4 => 4,
            0xaa => padded + 12 + 4 * usize::try_from(operand(2)? - operand(1)? + 1).ok()?,
            0xab => padded + 8 + 8 * usize::try_from(operand(1)?).ok()?,
            _ => 1,
        };
        (offset + length <= self.instructions.len()).then_some(length)
    }
}
