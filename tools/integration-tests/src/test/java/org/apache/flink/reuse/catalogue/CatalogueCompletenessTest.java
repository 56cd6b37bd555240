package org.apache.flink.reuse.catalogue;

import org.apache.flink.cep.operator.CepOperator;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.table.runtime.operators.TableStreamOperator;

import org.junit.jupiter.api.Test;

import java.io.File;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

import static org.assertj.core.api.Assertions.assertThat;

class CatalogueCompletenessTest {

    @Test
    void listsEachConcreteOperatorOnceAndNothingElse() throws Exception {
        List<String> inJars = new ArrayList<>();
        for (Class<?> member :
                List.of(StreamOperator.class, CepOperator.class, TableStreamOperator.class)) {
            inJars.addAll(operatorsInJarOf(member));
        }

        List<String> listed = new ArrayList<>(OperatorCatalogue.operators());
        listed.addAll(OperatorCatalogue.explicitlyUnknown());
        listed.removeIf(name -> name.startsWith(TableEntries.GENERATED));

        assertThat(listed).containsExactlyInAnyOrderElementsOf(inJars);
    }

    private static List<String> operatorsInJarOf(Class<?> member) throws Exception {
        List<String> operators = new ArrayList<>();
        File file = new File(member.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (JarFile jar = new JarFile(file)) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                String path = entry.getName();
                if (path.matches("org/apache/flink/.*\\.class") && !path.contains("/shaded/")) {
                    String name = path.replaceFirst("\\.class$", "").replace('/', '.');
                    Class<?> type = Class.forName(name, false, member.getClassLoader());
                    if (StreamOperator.class.isAssignableFrom(type)
                            && !Modifier.isAbstract(type.getModifiers())) {
                        operators.add(name);
                    }
                }
            }
        }
        return operators;
    }
}
