//! Inserts instructions into a method, and moves every jump, handler, line number and stack map to match.
//!
//! Every function gives `None` for code that is malformed or would outgrow the format.

use std::collections::BTreeMap;

use super::classfile::{Code, Pool, Reader, Writer};

const TABLE_SWITCH: u8 = 0xaa;
const LOOKUP_SWITCH: u8 = 0xab;

/// Straight code that leaves the stack and the locals as it found them, so that no stack map changes its content.
#[derive(Default)]
pub struct Insertions {
    /// Run once, on entering the method.
    pub first: Vec<u8>,
    /// By the offset of an instruction. A jump to that instruction runs these too.
    pub before: BTreeMap<usize, Vec<u8>>,
    pub after: BTreeMap<usize, Vec<u8>>,
}

/// Where an instruction ends up.
#[derive(Clone, Copy)]
struct Moved {
    /// The start of what was inserted before it.
    entry: u16,
    itself: u16,
}

struct Moves(BTreeMap<usize, Moved>);

impl Moves {
    fn entry(&self, old: impl TryInto<usize>) -> Option<u16> {
        Some(self.0.get(&old.try_into().ok()?)?.entry)
    }

    /// The new distance of a jump from the instruction at `from`.
    fn distance(&self, from: usize, distance: i32) -> Option<i32> {
        Some(i32::from(self.entry(from as i64 + i64::from(distance))?) - i32::from(self.0.get(&from)?.itself))
    }
}

/// How far a jump goes, if the instruction is one.
pub fn jump(instruction: &[u8]) -> Option<i32> {
    match *instruction {
        [0x99..=0xa8 | 0xc6 | 0xc7, high, low] => Some(i16::from_be_bytes([high, low]).into()),
        [0xc8 | 0xc9, a, b, c, d] => Some(i32::from_be_bytes([a, b, c, d])),
        _ => None,
    }
}

pub fn insert(code: &mut Code, pool: &Pool, insertions: &Insertions) -> Option<()> {
    let listing = code.listing()?;
    let moves = lay_out(&listing, code.instructions.len(), insertions)?;
    let mut instructions = insertions.first.clone();
    for &(offset, instruction) in &listing {
        instructions.extend(insertions.before.get(&offset).into_iter().flatten());
        write_moved(offset, instruction, &moves, &mut instructions)?;
        instructions.extend(insertions.after.get(&offset).into_iter().flatten());
    }
    code.instructions = instructions;
    for offset in code.handlers.iter_mut().flat_map(|handler| &mut handler[..3]) {
        *offset = moves.entry(*offset)?;
    }
    for (name, content) in std::mem::take(&mut code.attributes) {
        let moved = match pool.text(name)? {
            "LineNumberTable" => move_lines(&content, &moves)?,
            "StackMapTable" => move_frames(&content, &moves)?,
            // The rest only serve debuggers.
            _ => continue,
        };
        code.attributes.push((name, moved));
    }
    Some(())
}

/// A switch's operands start at a multiple of four.
fn padding(offset: usize) -> usize {
    3 - offset % 4
}

fn lay_out(listing: &[(usize, &[u8])], end: usize, insertions: &Insertions) -> Option<Moves> {
    let (mut moves, mut at) = (BTreeMap::new(), insertions.first.len());
    for &(offset, instruction) in listing.iter().chain([&(end, &[][..])]) {
        let itself = at + insertions.before.get(&offset).map_or(0, Vec::len);
        moves.insert(offset, Moved { entry: at.try_into().ok()?, itself: itself.try_into().ok()? });
        let length = match instruction.first() {
            Some(&(TABLE_SWITCH | LOOKUP_SWITCH)) => instruction.len() - padding(offset) + padding(itself),
            _ => instruction.len(),
        };
        at = itself + length + insertions.after.get(&offset).map_or(0, Vec::len);
    }
    Some(Moves(moves))
}

fn write_moved(offset: usize, instruction: &[u8], moves: &Moves, out: &mut Vec<u8>) -> Option<()> {
    let (opcode, at) = (instruction[0], out.len());
    out.push(opcode);
    match (opcode, jump(instruction)) {
        (TABLE_SWITCH | LOOKUP_SWITCH, _) => {
            out.extend(std::iter::repeat_n(0, padding(at)));
            for (index, operand) in instruction[1 + padding(offset)..].chunks(4).enumerate() {
                let operand = i32::from_be_bytes(operand.try_into().ok()?);
                let is_jump = index == 0 || (index >= 3 && (opcode == TABLE_SWITCH || index % 2 == 1));
                out.extend(if is_jump { moves.distance(offset, operand)? } else { operand }.to_be_bytes());
            }
        }
        (_, Some(distance)) if instruction.len() == 3 => {
            out.extend(i16::try_from(moves.distance(offset, distance)?).ok()?.to_be_bytes());
        }
        (_, Some(distance)) => out.extend(moves.distance(offset, distance)?.to_be_bytes()),
        (_, None) => out.extend(&instruction[1..]),
    }
    Some(())
}

fn move_lines(table: &[u8], moves: &Moves) -> Option<Vec<u8>> {
    // The first line also takes in what runs on entering.
    let start = |old: u16| if old == 0 { Some(0) } else { moves.entry(old) };
    let lines = Reader(table).list(|reader| Some([start(reader.short()?)?, reader.short()?]))?;
    let mut writer = Writer(Vec::new());
    writer.count(lines.len())?.shorts(lines.as_flattened());
    Some(writer.0)
}

/// JVM specification, 4.7.4. Each frame is written in the form that spells out its offset.
fn move_frames(table: &[u8], moves: &Moves) -> Option<Vec<u8>> {
    const ONE_ON_STACK: u8 = 247;
    const SAME: u8 = 251;
    const FULL: u8 = 255;
    let (mut reader, mut writer) = (Reader(table), Writer(Vec::new()));
    let count = reader.short()?;
    writer.shorts(&[count]);
    let (mut old_next, mut new_next) = (0u16, 0u16);
    for _ in 0..count {
        let (kind, delta) = match reader.array()? {
            [kind @ 0..=63] => (SAME, kind.into()),
            [kind @ 64..=127] => (ONE_ON_STACK, (kind - 64).into()),
            [kind @ ONE_ON_STACK..=FULL] => (kind, reader.short()?),
            _ => return None,
        };
        let old = old_next.checked_add(delta)?;
        let new = moves.entry(old)?;
        writer.bytes(&[kind]).shorts(&[new.checked_sub(new_next)?]);
        (old_next, new_next) = (old.checked_add(1)?, new.checked_add(1)?);
        match kind {
            ONE_ON_STACK => move_types(1, &mut reader, &mut writer, moves)?,
            FULL => {
                for _locals_then_stack in 0..2 {
                    let types = reader.short()?;
                    move_types(types, &mut reader, writer.shorts(&[types]), moves)?;
                }
            }
            _ => move_types(kind.saturating_sub(SAME).into(), &mut reader, &mut writer, moves)?,
        }
    }
    Some(writer.0)
}

fn move_types(count: u16, reader: &mut Reader, writer: &mut Writer, moves: &Moves) -> Option<()> {
    const OBJECT: u8 = 7;
    const UNINITIALIZED: u8 = 8;
    for _ in 0..count {
        let [tag] = reader.array()?;
        writer.bytes(&[tag]);
        match tag {
            OBJECT => writer.shorts(&[reader.short()?]),
            UNINITIALIZED => writer.shorts(&[moves.0.get(&reader.short()?.into())?.itself]),
            _ => writer,
        };
    }
    Some(())
}
