package dev.referent.stream.encoder;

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

    private record Accepted(Arrival arrival, Sentence sentence, Tokenized tokens) {}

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
        List<Accepted> accepted = batch.take(records);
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
                Sentence sentence = arrival.parse();
                accepted.add(new Accepted(arrival, sentence, encoder.tokenize(sentence)));
                floats += floatsPerMention * sentence.mentions().size();
            } catch (BadRecordException e) {
                refuse(arrival, e.reason());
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
