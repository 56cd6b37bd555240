package org.apache.flink.reuse.catalogue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/** Code that strays from the planner's idioms must be refused, whatever its class is called. */
class GeneratedCodeTest {
    private static final String COPIED_READ =
            """
            field$0 = ((Text) in1.getString(1));
            field$2 = field$0;
            if (!false) { field$2 = (Text) (typeSerializer$1.copy(field$2)); }
            """;

    private static GeneratedCode calc(String body) {
        String source =
                """
                public class StreamExecCalc$3 {
                  public StreamExecCalc$3(Object[] references) {
                    function_f = (((Function) references[0]));
                  }
                  public void processElement(StreamRecord element) {
                    RowData in1 = (RowData) element.getValue();
                    %s
                  }
                }
                """
                        .formatted(body);
        Object[] references = {new Object()};
        return new GeneratedCode("StreamExecCalc$3", source, references);
    }

    @Test
    void theIdiomsPassWhateverLiteralsSay() {
        GeneratedCode code = calc(COPIED_READ + "use('\"', \"\\\" kept = in1;\"); // in1\n");

        assertThat(code.kind()).isEqualTo("StreamExecCalc");
        assertThat(code.onlyReadsRow()).isTrue();
        assertThat(code.copiesWhatItReads()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kept = in1;",
                "in1.setRowKind(kind);",
                "use(in1.getClass());",
                "use(in1 instanceof GenericRowData);",
                "kept = element.getValue();",
                "use(\"//\"); kept = in1;"
            })
    void anyOtherUseOfTheRowIsRefused(String statement) {
        assertThat(calc(statement).onlyReadsRow()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"field$5 = in1.getArray(2);", "use(field$0);"})
    void soIsAColumnThatIsUsedUncopied(String statement) {
        assertThat(calc(COPIED_READ + statement).copiesWhatItReads()).isFalse();
    }

    @Test
    void aFunctionComesBeforeOrAfterTheLastRead() {
        assertThat(calc("in1.getInt(0); function_f.eval();").readsBeforeUserCode()).isTrue();
        assertThat(calc("function_f.eval(); in1.getInt(0);").readsBeforeUserCode()).isFalse();
        assertThat(calc("helper(); in1.getInt(0);").readsBeforeUserCode()).isFalse();
    }
}
