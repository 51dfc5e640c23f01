package dev.referent.metrics;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the model said under each form of one entity.
 *
 * @param consistency null while a word is outstanding, as is the pair agreement
 */
public record EntityWords(
        String entity,
        String name,
        @Nullable String type,
        double variability,
        @Nullable Double consistency,
        @Nullable Double pairAgreement,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Template> templates) {

    /** Where a template takes the form. */
    public static final String SLOT = "[X]";

    /** One template's answers, in the order of the forms. */
    public record Template(String template, List<Answer> answers) {}

    /** A form's word: null while it is outstanding, and empty if none came. */
    public record Answer(String form, @Nullable String word) {}

    public static EntityWords of(
            String entity,
            @Nullable String type,
            double variability,
            List<String> forms,
            List<String> templates,
            Function<String, @Nullable String> wordOfPrompt) {
        List<Template> answered = templates.stream()
                .distinct()
                .map(template -> new Template(
                        template,
                        forms.stream()
                                .map(form -> new Answer(form, wordOfPrompt.apply(fill(template, form))))
                                .toList()))
                .toList();
        EntityWords waiting = new EntityWords(entity, entity, type, variability, null, null, answered);
        if (waiting.outstanding().findAny().isPresent()) {
            return waiting;
        }
        WordAgreement agreement = WordAgreement.of(answered.stream()
                .map(template -> template.answers().stream()
                        .map(answer -> String.valueOf(answer.word()))
                        .toList())
                .toList());
        return new EntityWords(
                entity, entity, type, variability, agreement.consistency(), agreement.pairAgreement(), answered);
    }

    /** The prompt that a template gives for a form. */
    public static String fill(String template, String form) {
        return template.replace(SLOT, form);
    }

    /** The prompts that have no word yet. */
    public Stream<String> outstanding() {
        return templates.stream()
                .flatMap(template -> template.answers().stream()
                        .filter(answer -> answer.word() == null)
                        .map(answer -> fill(template.template(), answer.form())));
    }

    int prompts() {
        return templates.size() * templates.get(0).answers().size();
    }

    public EntityWords named(String known) {
        return new EntityWords(entity, known, type, variability, consistency, pairAgreement, templates);
    }

    public EntityWords withoutAnswers() {
        return new EntityWords(entity, name, type, variability, consistency, pairAgreement, List.of());
    }
}
