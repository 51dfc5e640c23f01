package dev.referent.metrics;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How far the forms of one entity lead to the same word, averaged over the templates.
 *
 * @param consistency the share of forms that give the most frequent word
 * @param pairAgreement the share of pairs of forms that give the same word
 */
public record WordAgreement(double consistency, double pairAgreement) {

    /** For each template, the word of each form. There must be a template, and two forms. */
    public static WordAgreement of(List<List<String>> words) {
        double consistency = 0;
        double pairs = 0;
        for (List<String> answers : words) {
            Map<String, Integer> counts = new HashMap<>();
            int most = 0;
            long agreeing = 0;
            for (String word : answers) {
                int count = counts.merge(word, 1, Integer::sum);
                most = Math.max(most, count);
                agreeing += count - 1;
            }
            double forms = answers.size();
            consistency += most / forms;
            pairs += agreeing / (forms * (forms - 1) / 2);
        }
        return new WordAgreement(consistency / words.size(), pairs / words.size());
    }
}
