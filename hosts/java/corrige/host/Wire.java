package corrige.host;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;

/** The host's side of the protocol in src/runtime/protocol: commands in, output and records out. */
final class Wire {
    private static final int FLOOD_SAMPLE = 16384;
    private static final byte MARK = (byte) 0xff;

    private final FileInputStream in = new FileInputStream(FileDescriptor.in);
    private final FileOutputStream out = new FileOutputStream(FileDescriptor.out);
    private byte[] received = new byte[8192];
    private int receivedStart;
    private int receivedEnd;
    private byte[] pending = new byte[8192];
    private int pendingEnd;
    private int lastRecordEnd;
    /** The nonce, after a place for MARK, which UTF-8 cannot spell. */
    private final String mark;
    private final boolean unbuffered;
    final long outputLimit;
    final int drawLimit;
    final int sleepLimit;

    Wire() {
        String[] settings = receive();
        mark = " " + settings[0];
        outputLimit = Long.parseLong(settings[1]);
        drawLimit = Integer.parseInt(settings[2]);
        sleepLimit = Integer.parseInt(settings[3]);
        unbuffered = settings[4].equals("1");
    }

    synchronized void write(byte[] bytes, int offset, int length) {
        if (pendingEnd + length > pending.length) {
            pending = Arrays.copyOf(pending, 2 * (pendingEnd + length));
        }
        System.arraycopy(bytes, offset, pending, pendingEnd, length);
        pendingEnd += length;
        if (unbuffered) {
            flush();
        }
    }

    synchronized void record(String fields) {
        byte[] bytes = (mark + fields + "\n").getBytes(StandardCharsets.UTF_8);
        bytes[0] = MARK;
        write(bytes, 0, bytes.length);
        lastRecordEnd = pendingEnd;
    }

    /** Keeps only the start of a flood, which is all that a report shows. */
    synchronized void dropFlood() {
        pendingEnd = Math.min(pendingEnd, lastRecordEnd + FLOOD_SAMPLE);
    }

    synchronized void flush() {
        try {
            if (pendingEnd > 0) {
                out.write(pending, 0, pendingEnd);
            }
        } catch (IOException graderGone) {
            leave();
        }
        pendingEnd = 0;
        lastRecordEnd = 0;
    }

    /** Sends what is pending and waits for the fields of the next command. */
    String[] receive() {
        flush();
        ArrayList<String> fields = new ArrayList<>();
        for (int length = 0; ; length++) {
            if (receivedStart + length == receivedEnd) {
                fill();
            }
            byte next = received[receivedStart + length];
            if (next == ' ' || next == '\n') {
                fields.add(new String(received, receivedStart, length, StandardCharsets.ISO_8859_1));
                receivedStart += length + 1;
                length = -1;
                if (next == '\n') {
                    return fields.toArray(new String[fields.size()]);
                }
            }
        }
    }

    private void fill() {
        if (receivedStart > 0) {
            receivedEnd -= receivedStart;
            System.arraycopy(received, receivedStart, received, 0, receivedEnd);
            receivedStart = 0;
        } else if (receivedEnd == received.length) {
            received = Arrays.copyOf(received, 2 * receivedEnd);
        }
        try {
            int count = in.read(received, receivedEnd, Math.min(8192, received.length - receivedEnd));
            if (count < 0) {
                leave();
            }
            receivedEnd += count;
        } catch (IOException graderGone) {
            leave();
        }
    }

    static void leave() {
        Runtime.getRuntime().halt(0);
    }

    static String encode(byte[] bytes) {
        return "x" + java.util.HexFormat.of().formatHex(bytes);
    }

    static String encode(String text) {
        return encode(text.substring(0, Math.min(text.length(), 2000)).getBytes(StandardCharsets.UTF_8));
    }

    static byte[] decode(String field) {
        byte[] digits = field.getBytes(StandardCharsets.ISO_8859_1);
        byte[] bytes = new byte[digits.length / 2];
        for (int i = 0; i < bytes.length; i++) {
            int high = digits[2 * i + 1];
            int low = digits[2 * i + 2];
            bytes[i] = (byte) ((high % 16 + high / 64 * 9) * 16 + low % 16 + low / 64 * 9);
        }
        return bytes;
    }

    static String decodeText(String field) {
        return new String(decode(field), StandardCharsets.UTF_8);
    }
}
