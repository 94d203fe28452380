package corrige.host;

import java.lang.StackWalker.StackFrame;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Where the student's program is, leaving out the frames of the host and of the library. */
final class CallStack implements Consumer<StackFrame> {
    static final String NOWHERE = "-1 0";
    private static final long WATCH_NANOS = 50_000_000;
    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private final Map<Integer, Long> siteAt = new HashMap<>(4);
    private long site;
    private StackFrame innermost;

    static CallStack here() {
        CallStack stack = new CallStack();
        WALKER.forEach(stack);
        return stack;
    }

    @Override
    public void accept(StackFrame frame) {
        if (frame.getDeclaringClass().getClassLoader() instanceof Submission.Loader) {
            if (innermost == null) {
                innermost = frame;
            }
            // A method that has called itself counts once, so a game that recurses has the same sites on every turn.
            int method = frame.getClassName().hashCode() * 31 + frame.getMethodName().hashCode();
            mix(method);
            mix((long) frame.getLineNumber() << 16 | frame.getByteCodeIndex());
            Long earlier = siteAt.putIfAbsent(method, site);
            if (earlier != null) {
                site = earlier;
            }
        }
    }

    private void mix(long part) {
        site = Long.rotateLeft((site + part) * 0x9E3779B97F4A7C15L, 29);
    }

    /** A hash of the stack. */
    long site() {
        return site >>> 1;
    }

    int line() {
        return innermost == null ? 0 : Math.max(0, innermost.getLineNumber());
    }

    String place() {
        return innermost == null ? NOWHERE : Host.submission.unitOf(innermost.getClassName()) + " " + line();
    }

    /** Looks at a busy thread many times to name the first line of its loop, wherever the signal found it. */
    static String loopOf(Thread thread) {
        String outermost = NOWHERE;
        long best = Long.MAX_VALUE;
        long start = System.nanoTime();
        do {
            StackTraceElement[] trace = thread.getStackTrace();
            for (int i = 0; i < trace.length; i++) {
                if (Host.submission.unitOf(trace[i].getClassName()) >= 0) {
                    long rank = ((long) (trace.length - i) << 32) + trace[i].getLineNumber();
                    if (rank < best) {
                        best = rank;
                        outermost = place(trace);
                    }
                    break;
                }
            }
            Thread.yield();
        } while (System.nanoTime() - start < WATCH_NANOS);
        return outermost;
    }

    /** The student's innermost unit and line in {@code trace}. */
    static String place(StackTraceElement[] trace) {
        for (StackTraceElement element : trace) {
            int unit = Host.submission.unitOf(element.getClassName());
            if (unit >= 0) {
                return unit + " " + Math.max(0, element.getLineNumber());
            }
        }
        return NOWHERE;
    }
}
