package dev.referent.stream;

import dev.referent.corpus.BadRecordException;
import dev.referent.corpus.Line;
import dev.referent.corpus.LineReader;
import dev.referent.corpus.Refusal;
import dev.referent.corpus.Sentence;
import dev.referent.corpus.SentenceParser;
import dev.referent.stream.kafka.Cluster;
import dev.referent.stream.kafka.Topics;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Puts lines on {@code referent.sentences} as they are. Lines that it refuses go too, so that every refusal reaches the
 * dead letters and the counts by one path. Blocking, and thread-safe.
 */
public final class SentenceSender implements Closeable {
    /** A receipt lists no more refusals than this. */
    public static final int LISTED_REFUSALS = 1000;

    /** A further test of a valid sentence, such as the model's limit on tokens. */
    @FunctionalInterface
    public interface Check {
        Check NONE = sentence -> {};

        void accept(Sentence sentence) throws BadRecordException;
    }

    /**
     * Where lines come from and go to.
     *
     * @param file what refusals call the source
     * @param keepOwnCorpus whether a record's own {@code corpus} field wins over {@code corpus}
     */
    public record Source(String file, String corpus, boolean keepOwnCorpus) {
        String corpusOf(@Nullable String own) {
            return keepOwnCorpus && own != null ? own : corpus;
        }
    }

    /** What became of the lines, once Kafka has them all. */
    public record Receipt(String corpus, long accepted, long rejected, List<Refusal> refusals) {}

    private final Cluster cluster;
    private final Producer<String, byte[]> producer;

    public SentenceSender(Cluster cluster) {
        this.cluster = cluster;
        this.producer = cluster.producer();
    }

    public Receipt send(LineReader lines, Source source, Check check) throws IOException {
        Delivery delivery = begin(source, check);
        for (Line line = lines.next(); line != null; line = lines.next()) {
            delivery.send(line);
        }
        return delivery.finish();
    }

    public Delivery begin(Source source, Check check) {
        return new Delivery(source, check);
    }

    /** The lines of one source, sent from one thread. */
    public final class Delivery {
        private final Source source;
        private final Check check;
        private final AtomicReference<Exception> failure = new AtomicReference<>();
        private final List<Refusal> refusals = new ArrayList<>();
        private long accepted;
        private long rejected;

        private Delivery(Source source, Check check) {
            this.source = source;
            this.check = check;
        }

        public void send(Line line) {
            try {
                Sentence sentence = line.parse();
                check.accept(sentence);
                accepted++;
                produce(line, source.corpusOf(sentence.corpus()), sentence.id());
            } catch (BadRecordException e) {
                SentenceParser.Identity identity = SentenceParser.identify(line.bytes());
                if (rejected++ < LISTED_REFUSALS) {
                    refusals.add(Refusal.inFile(source.file(), line.number(), identity.id(), e.reason()));
                }
                produce(line, source.corpusOf(identity.corpus()), identity.id());
            }
        }

        /** Waits until Kafka has every line. */
        public Receipt finish() {
            producer.flush();
            requireNoFailure();
            return new Receipt(source.corpus(), accepted, rejected, refusals);
        }

        @SuppressWarnings("FutureReturnValueIgnored") // the callback has the outcome
        private void produce(Line line, String corpus, @Nullable String id) {
            // The key keeps a record and its corrections in one partition, and so in order.
            ProducerRecord<String, byte[]> message =
                    new ProducerRecord<>(Topics.SENTENCES, id == null ? null : corpus + "/" + id, line.bytes());
            Headers.put(message, Headers.CORPUS, corpus);
            Headers.put(message, Headers.FILE, source.file());
            Headers.put(message, Headers.LINE, line.number());
            Headers.put(message, Headers.OVERSIZE, line.oversized() ? line.size() : null);
            producer.send(message, (metadata, e) -> {
                if (e != null) {
                    failure.compareAndSet(null, e);
                }
            });
            requireNoFailure();
        }

        private void requireNoFailure() {
            Exception first = failure.get();
            if (first != null) {
                throw cluster.explain(first);
            }
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(2));
    }
}
