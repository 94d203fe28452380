use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const NONCE: &str = "00c0ffee";

/// Each record with the output before it, and then the output after the last.
fn parse(stream: &[u8], chunk: usize) -> (Vec<(Vec<u8>, Record)>, Vec<u8>) {
    let (mut parser, mut records, mut output) = (Parser::new(NONCE), Vec::new(), Vec::new());
    for piece in stream.chunks(chunk) {
        parser.inbox().extend_from_slice(piece);
        while let Some(record) = parser.next(&mut output) {
            records.push((std::mem::take(&mut output), record));
        }
    }
    output.extend_from_slice(parser.inbox());
    (records, output)
}

fn framed(fields: &str) -> Vec<u8> {
    [&[MARK], NONCE.as_bytes(), fields.as_bytes(), b"\n"].concat()
}

/// Output that comes close to a marker without holding one.
fn output() -> impl Strategy<Value = Vec<u8>> {
    let near_miss = (0..NONCE.len()).prop_map(|length| [&[MARK], &NONCE.as_bytes()[..length]].concat());
    let pieces = vec(prop_oneof![vec(any::<u8>(), 0..20), near_miss, Just(b"\n".to_vec())], 0..5);
    let has_no_nonce = |output: &Vec<u8>| !output.windows(NONCE.len()).any(|window| window == NONCE.as_bytes());
    pieces.prop_map(|pieces| pieces.concat()).prop_filter("a near miss was completed", has_no_nonce)
}

fn sound_record() -> impl Strategy<Value = (String, Record)> {
    prop_oneof![
        Just(("E".to_owned(), Record::Exited)),
        any::<u64>().prop_map(|site| (format!("R {site}"), Record::Read(Site(site)))),
        (any::<u32>(), any::<i32>(), 1..1u64 << 62).prop_map(|(line, low, count)| {
            let range = Range::Integers { low: low.into(), count };
            (format!("D 7 {line} {low} {count}"), Record::Draw(Site(7), line, range))
        }),
        any::<String>().prop_map(|error| (
            format!("C -1 0 {}", encode(&error)),
            Record::Crashed(Spot { unit: None, line: 0 }, error)
        )),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn output_and_records_come_back_however_they_are_cut(
        sent in vec((output(), sound_record()), 0..6), last in output(), chunk in 1..40usize,
    ) {
        let stream: Vec<u8> = sent.iter().flat_map(|(output, (fields, _))| [output.clone(), framed(fields)].concat()).collect();
        let expected = sent.into_iter().map(|(output, (_, record))| (output, record)).collect();
        prop_assert_eq!(parse(&[stream, last.clone()].concat(), chunk), (expected, last));
    }

    #[test]
    fn forged_records_parse_alike_however_they_are_cut_and_hold_only_sound_ranges(
        forged in vec((output(), "[BCDDDEKLORSWX]( (-?[0-9]{1,20}|x[0-9a-gñ]{0,5}|)){0,7}", any::<bool>()), 0..6),
        chunk in 1..40usize,
    ) {
        let mut stream = Vec::new();
        for (output, fields, cut_short) in forged {
            stream.extend([output, framed(&fields)].concat());
            stream.truncate(stream.len() - usize::from(cut_short));
        }
        let whole = parse(&stream, usize::MAX);
        for (_, record) in &whole.0 {
            if let Record::Draw(_, _, Range::Integers { low, count }) = *record {
                prop_assert!(count > 0 && low.checked_add_unsigned(count).is_some());
            }
        }
        prop_assert_eq!(parse(&stream, chunk), whole);
    }

    #[test]
    fn any_share_is_sent_within_range(share in proptest::num::f64::ANY) {
        let sent: f64 = answer(&Expected::Draw(Site(0), share), &[])[2..].trim().parse().unwrap();
        prop_assert!((0.0..1.0).contains(&sent) && (sent == share || !(0.0..1.0).contains(&share)));
    }
}
