package org.apache.flink.reuse.it;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Locations;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.nio.file.Path;
import java.util.List;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

/** The shipped packages depend on each other one way. Maven sees to that between the modules. */
class ArchitectureTest {
    private static final String OURS = "org.apache.flink.reuse";

    /** Each may use only those after it. */
    private static final List<String> LAYERS = List.of("chain", "plan", "catalogue", "analysis");

    private static JavaClasses shipped;

    @BeforeAll
    static void importShippedClasses() {
        List<String> roots =
                PatchedClasses.ourEntries().stream()
                        .map(Path::toUri)
                        .map(uri -> uri.getRawPath())
                        .toList();
        shipped =
                new ClassFileImporter()
                        .withImportOption(file -> roots.stream().anyMatch(file::contains))
                        .importLocations(Locations.ofPackage(OURS));
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching(OURS + ".(*)..").should().beFreeOfCycles().check(shipped);
    }

    @Test
    void aLayerUsesNoneAboveIt() {
        for (int i = 1; i < LAYERS.size(); i++) {
            noClasses()
                    .that()
                    .resideInAPackage(packageOf(LAYERS.get(i)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(
                            LAYERS.subList(0, i).stream()
                                    .map(ArchitectureTest::packageOf)
                                    .toArray(String[]::new))
                    .check(shipped);
        }
    }

    @Test
    void theAnalysisKnowsNothingOfOperators() {
        noClasses()
                .that()
                .resideInAPackage(packageOf("analysis"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.apache.flink.streaming..",
                        "org.apache.flink.runtime..",
                        "org.apache.flink.table..")
                .check(shipped);
    }

    private static String packageOf(String layer) {
        return OURS + "." + layer + "..";
    }
}
