package dev.referent;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The package table of docs/architecture.md. */
class ArchitectureTest {
    private static final List<String> TABLE = List.of(
            "base",
            "corpus",
            "tensor",
            "model",
            "metrics",
            "store",
            "scoring",
            "consistency",
            "analysis",
            "entityuse",
            "export",
            "stream",
            "web",
            "app",
            "cli");
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.referent");

    @Test
    void everyClassLiesInAPackageOfTheTable() {
        classes().should().resideInAnyPackage(packages(TABLE)).check(PRODUCT);
    }

    @Test
    void aPackageUsesOnlyThoseAboveIt() {
        for (int i = 1; i < TABLE.size(); i++) {
            forbid(TABLE.subList(0, i), packages(TABLE.subList(i, TABLE.size())));
        }
    }

    @Test
    void metricsAndStoreNeverUseTheModel() {
        forbid(List.of("metrics", "store"), "dev.referent.model..");
    }

    @Test
    void onlyTheLastFourKnowKafkaOrVertx() {
        forbid(TABLE.subList(0, TABLE.size() - 4), "org.apache.kafka..", "kafka..", "io.vertx..");
    }

    @Test
    void onlyTheCommandLineKnowsPicocli() {
        forbid(TABLE.subList(0, TABLE.size() - 1), "picocli..");
    }

    @Test
    void noTwoPackagesUseEachOther() {
        slices().matching("dev.referent.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    private static void forbid(List<String> users, String... used) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(users))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(used)
                .check(PRODUCT);
    }

    private static String[] packages(List<String> names) {
        return names.stream().map(name -> "dev.referent." + name + "..").toArray(String[]::new);
    }
}
