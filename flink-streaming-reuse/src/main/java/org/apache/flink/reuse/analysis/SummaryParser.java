package org.apache.flink.reuse.analysis;

import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the right side of a line of a summaries file. docs/summaries.md has the grammar. */
final class SummaryParser {
    /** The most parameters that the JVM allows a method. */
    static final int ALL_PARAMETERS = 255;

    private static final Pattern TOKEN =
            Pattern.compile("\\s*((?:[a-z]\\w*\\.)*[A-Z][\\w$]*(?:\\[])?|\\w+|\\S)");
    private static final String[] IMPLIED_PACKAGES = {
        "java.lang.", "java.util.", "java.util.function.", "java.util.stream.", ""
    };

    private final Deque<String> tokens = new ArrayDeque<>();
    private final Summary summary = new Summary();

    private final SummaryFile.Line line;
    private final Class<?> described;

    private SummaryParser(SummaryFile.Line line, Class<?> described) {
        this.line = line;
        this.described = described;
        for (Matcher matcher = TOKEN.matcher(line.steps); matcher.find(); ) {
            tokens.add(matcher.group(1));
        }
    }

    /** Names mean what they mean to the class {@code described}. */
    static Summary parse(SummaryFile.Line line, Class<?> described) {
        SummaryParser parser = new SummaryParser(line, described);
        while (!parser.tokens.isEmpty()) {
            parser.summary.steps.add(parser.statement());
            if (!parser.tokens.isEmpty()) {
                parser.expect(";");
            }
        }
        return parser.summary;
    }

    private Summary.Step statement() {
        String first = tokens.element();
        SummaryRun.Verb verb = SummaryRun.Verb.named(first);
        if (verb != null) {
            tokens.remove();
            summary.returns |= verb == SummaryRun.Verb.RETURN;
            summary.writes |= verb == SummaryRun.Verb.WRITE;
            Summary.Step object = expression();
            return run -> run.apply(verb, object.evaluate(run));
        }
        Summary.Step left = expression();
        if (!accept("=")) {
            return left;
        }
        if (!(left instanceof Load)) {
            throw malformed("only a field can be assigned");
        }
        Load place = (Load) left;
        Summary.Step value = expression();
        boolean initializes = first.equals("new") || first.equals("decoded");
        return run ->
                run.store(
                        place.holder.evaluate(run), place.field, value.evaluate(run), initializes);
    }

    private Summary.Step expression() {
        Summary.Step term = primary();
        while (accept(".")) {
            Summary.Step holder = term;
            if (accept("as")) {
                Class<?> type = typeInParentheses();
                term = run -> run.cast(holder.evaluate(run), type);
            } else {
                term = new Load(holder, "[" + next());
            }
        }
        if (!accept("+")) {
            return term;
        }
        Summary.Step first = term;
        Summary.Step rest = expression();
        return run -> first.evaluate(run).plus(rest.evaluate(run));
    }

    private Summary.Step primary() {
        String token = next();
        if (token.length() == 1 && token.charAt(0) >= 'a' && token.charAt(0) <= 'f') {
            int index = token.charAt(0) - 'a';
            summary.mentioned.set(index);
            return run -> run.parameter(index);
        }
        switch (token) {
            case "new":
                Class<?> type = "(".equals(tokens.peek()) ? typeInParentheses() : null;
                return run -> run.allocate(type);
            case "value":
                Class<?> valueType = typeInParentheses();
                return run -> run.value(valueType);
            case "normal":
                Class<?> normalType = typeInParentheses();
                return run -> run.normal(normalType);
            case "tree":
                Class<?> top = typeInParentheses();
                return run -> Binding.tree(run, top, "tree");
            case "decoded":
                Class<?> decoder = typeInParentheses();
                return run -> run.decoded(decoder);
            case "bind":
                return binding();
            case "contents":
                Summary.Step holders = operands().get(0);
                return run -> Messages.contents(run, holders.evaluate(run));
            case "descendants":
                Summary.Step roots = operands().get(0);
                return run -> run.descendants(roots.evaluate(run));
            case "derive":
                Summary.Step sources = operands().get(0);
                return run -> run.derive(sources.evaluate(run));
            case "args":
                summary.mentioned.set(0, ALL_PARAMETERS);
                return run -> run.noun(token);
            case "this":
            case "none":
            case "unknown":
            case "emitted":
                return run -> run.noun(token);
            case "copy":
            case "ifUsed":
                Summary.Step operand = operands().get(0);
                return token.equals("copy")
                        ? run -> run.copy(operand.evaluate(run))
                        : run -> run.ifUsed(operand.evaluate(run));
            default:
                return call(type(token));
        }
    }

    private Summary.Step binding() {
        expect("(");
        Summary.Step token = expression();
        Class<?> mapClass = accept(",") ? type(next()) : null;
        expect(")");
        return run -> Binding.bind(run, token.evaluate(run), mapClass);
    }

    private Summary.Step call(Class<?> owner) {
        expect("#");
        String name = next();
        List<Summary.Step> operands = operands();
        List<Method> matches = new ArrayList<>();
        for (Method method : owner.getMethods()) {
            if (method.getName().equals(name)
                    && method.getParameterCount() == operands.size() - 1
                    && !Modifier.isStatic(method.getModifiers())) {
                matches.add(method);
            }
        }
        if (matches.size() != 1) {
            throw malformed(owner.getName() + "#" + name + " is not one method");
        }
        String descriptor = Type.getMethodDescriptor(matches.get(0));
        return run -> {
            List<Refs> arguments = new ArrayList<>();
            for (Summary.Step operand : operands) {
                arguments.add(operand.evaluate(run));
            }
            return run.invoke(new Call(Opcodes.INVOKEVIRTUAL, owner, name, descriptor, arguments));
        };
    }

    private List<Summary.Step> operands() {
        expect("(");
        List<Summary.Step> operands = new ArrayList<>();
        do {
            operands.add(expression());
        } while (accept(","));
        expect(")");
        return operands;
    }

    private Class<?> typeInParentheses() {
        expect("(");
        Class<?> type = type(next());
        expect(")");
        return type;
    }

    private Class<?> type(String word) {
        if (word.endsWith("[]")) {
            return Array.newInstance(type(word.substring(0, word.length() - 2)), 0).getClass();
        }
        String name = SummaryFile.qualify(word, line.imports);
        ClassLoader loader =
                (ClassFiles.isPlatform(described) ? SummaryParser.class : described)
                        .getClassLoader();
        for (String prefix : name.contains(".") ? new String[] {""} : IMPLIED_PACKAGES) {
            try {
                return Class.forName(prefix + name, false, loader);
            } catch (ClassNotFoundException | LinkageError e) {
                // It may be in the next package.
            }
        }
        throw malformed("unknown word " + name);
    }

    private SummaryFile.Malformed malformed(String problem) {
        return new SummaryFile.Malformed(line.origin, problem);
    }

    private String next() {
        if (tokens.isEmpty()) {
            throw malformed("the line ends too early");
        }
        return tokens.remove();
    }

    private boolean accept(String token) {
        return token.equals(tokens.peek()) && tokens.remove() != null;
    }

    private void expect(String token) {
        if (!accept(token)) {
            throw malformed("expected " + token + " before " + next());
        }
    }

    private static final class Load implements Summary.Step {
        private final Summary.Step holder;
        private final String field;

        Load(Summary.Step holder, String field) {
            this.holder = holder;
            this.field = field;
        }

        @Override
        public Refs evaluate(SummaryRun run) {
            return run.load(holder.evaluate(run), field);
        }
    }
}
