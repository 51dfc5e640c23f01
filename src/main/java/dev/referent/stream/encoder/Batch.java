package dev.referent.stream.encoder;

import java.util.Objects;
import dev.referent.corpus.Untagged;
import dev.referent.stream.Headers;
import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.SentenceParser;
import dev.referent.metrics.Vectors;
import dev.referent.model.Encoder;
import dev.referent.model.Tokenized;
import dev.referent.stream.Block;
import dev.referent.stream.BlockCodec;
import dev.referent.stream.kafka.Topics;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Turns some arrivals into the messages that stand for them: blocks, and a dead letter for each refusal. */
final class Batch {
    /** A batch takes no more sentences once its vectors reach this size. */
    private static final long MAX_FLOATS = 8_000_000;

    /** Before a sentence is tagged, it counts as one mention for this many characters, which few texts exceed. */
    private static final int CHARACTERS_PER_MENTION = 20;

    private record Accepted(Arrival arrival, Sentence sentence, Tokenized tokens, boolean needsTags) {}

    private record Content(List<Block.Piece> pieces, List<Block.Refused> refusals) {}

    private final Encoder encoder;
    private final Map<String, Content> byCorpus = new LinkedHashMap<>();
    private final List<ProducerRecord<String, byte[]>> messages = new ArrayList<>();

    private Batch(Encoder encoder) {
        this.encoder = encoder;
    }

    /** Takes as many records from the iterator as make a batch, and runs the model on them. */
    static List<ProducerRecord<String, byte[]>> encode(
            Encoder encoder, Iterator<ConsumerRecord<String, byte[]>> records, boolean behind) {
        long start = System.nanoTime();
        Batch batch = new Batch(encoder);
        List<Accepted> accepted = batch.tag(batch.take(records));
        List<float[]> vectors =
                encoder.encode(accepted.stream().map(Accepted::tokens).toList());
        for (int i = 0; i < accepted.size(); i++) {
            batch.add(accepted.get(i), vectors.get(i));
        }
        return batch.finish(behind || records.hasNext(), (System.nanoTime() - start) / 1e9);
    }

    private List<Accepted> take(Iterator<ConsumerRecord<String, byte[]>> records) {
        long floatsPerMention =
                (long) encoder.run().layers().size() * encoder.run().width();
        List<Accepted> accepted = new ArrayList<>();
        long floats = 0;
        while (floats < MAX_FLOATS && records.hasNext()) {
            Arrival arrival = new Arrival(records.next());
            try {
                Accepted next = accept(arrival);
                accepted.add(next);
                Sentence sentence = next.sentence();
                floats += floatsPerMention
                        * (next.needsTags() ? sentence.text().length() / CHARACTERS_PER_MENTION : sentence.mentions().size());
            } catch (BadRecordException e) {
                refuse(arrival, e.reason());
            }
        }
        return accepted;
    }

    private Accepted accept(Arrival arrival) throws BadRecordException {
        Sentence sentence;
        boolean needsTags = false;
        try {
            sentence = arrival.parse();
        } catch (BadRecordException e) {
            if (encoder.tagger().isEmpty()) {
                throw e;
            }
            byte[] bytes = Objects.requireNonNullElse(arrival.message().value(), new byte[0]);
            Long size = Headers.number(arrival.message(), Headers.OVERSIZE);
            sentence = Untagged.parse(bytes, size == null ? bytes.length : size, e);
            needsTags = true;
        }
        return new Accepted(arrival, sentence, encoder.tokenize(sentence), needsTags);
    }

    /** Gives the records that came without mentions the tagger's, all in one call. */
    private List<Accepted> tag(List<Accepted> taken) {
        List<Sentence> untagged = taken.stream().filter(Accepted::needsTags).map(Accepted::sentence).toList();
        if (untagged.isEmpty()) {
            return taken;
        }
        Iterator<Sentence> tagged = encoder.tagger().orElseThrow().tag(untagged).iterator();
        List<Accepted> accepted = new ArrayList<>();
        for (Accepted next : taken) {
            try {
                Sentence sentence = next.needsTags() ? tagged.next() : null;
                accepted.add(sentence == null ? next : new Accepted(next.arrival(), sentence, encoder.tokenize(sentence), false));
            } catch (BadRecordException e) {
                refuse(next.arrival(), e.reason());
            }
        }
        return accepted;
    }

    private void add(Accepted accepted, float[] vectors) {
        Arrival arrival = accepted.arrival();
        try {
            Vectors.requireFinite(vectors);
            content(arrival.corpus(accepted.sentence().corpus()))
                    .pieces()
                    .add(new Block.Piece(arrival.version(), arrival.line(), accepted.sentence(), 0, vectors));
        } catch (BadRecordException e) {
            refuse(arrival, e.reason());
        }
    }

    private void refuse(Arrival arrival, String reason) {
        SentenceParser.Identity identity = arrival.identity();
        String corpus = arrival.corpus(identity.corpus());
        content(corpus).refusals().add(new Block.Refused(arrival.version(), arrival.refusal(identity.id(), reason)));
        messages.add(arrival.deadLetter(corpus, reason));
    }

    private Content content(String corpus) {
        return byCorpus.computeIfAbsent(corpus, unused -> new Content(new ArrayList<>(), new ArrayList<>()));
    }

    private List<ProducerRecord<String, byte[]>> finish(boolean behind, double seconds) {
        int sentences = byCorpus.values().stream()
                .mapToInt(content -> content.pieces().size())
                .sum();
        byCorpus.forEach((corpus, content) -> {
            double share = seconds * content.pieces().size() / Math.max(1, sentences);
            Block block = new Block(corpus, encoder.run(), behind, share, content.pieces(), content.refusals());
            for (byte[] bytes : BlockCodec.encode(block)) {
                messages.add(new ProducerRecord<>(Topics.EMBEDDINGS, Block.key(corpus, encoder.run()), bytes));
            }
        });
        return messages;
    }
}
