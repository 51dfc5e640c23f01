import com.fasterxml.jackson.databind.JsonNode;
import dev.referent.base.Json;
import dev.referent.corpus.Sentence;
import dev.referent.model.Run;
import dev.referent.store.Npy;
import dev.referent.store.Version;
import dev.referent.stream.Block;
import dev.referent.stream.BlockCodec;
import dev.referent.stream.kafka.Topics;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * For aggregator.py: sends saved vectors as an encoder would have, and prints how many sentences that was. The arguments
 * are the broker, the folder of {@code analyze --save-vectors}, and the number of copies.
 */
public final class StoreBlocks {
    private StoreBlocks() {}

    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[1]);
        int copies = Integer.parseInt(args[2]);
        JsonNode report = Json.MAPPER.readTree(folder.resolve("report.json").toFile());
        Run run = Json.MAPPER.treeToValue(report.get("run"), Run.class);
        List<String> lines = Files.readAllLines(folder.resolve("records.jsonl"));
        long sent = 0;
        try (Npy npy = Npy.open(folder.resolve("vectors.npy"));
                var producer = new KafkaProducer<>(
                        Map.of("bootstrap.servers", args[0]), new StringSerializer(), new ByteArraySerializer())) {
            for (int copy = 1; copy <= copies; copy++) {
                List<Block.Piece> pieces = new ArrayList<>();
                long row = 0;
                for (String line : lines) {
                    Sentence sentence = Json.MAPPER.readValue(line, Sentence.class);
                    int mentions = sentence.mentions().size();
                    Version version = new Version(0, 0, sent++);
                    float[] vectors = vectors(npy, row, mentions);
                    pieces.add(new Block.Piece(version, sent, sentence.withId("s" + sent), 0, vectors));
                    row += mentions;
                }
                Block block = new Block("bench", run, copy < copies, 0, pieces, List.of(), List.of());
                for (byte[] message : BlockCodec.encode(block)) {
                    producer.send(new ProducerRecord<>(Topics.DEFAULT.embeddings(), run.key("bench"), message))
                            .get();
                }
            }
        }
        System.out.println(sent);
    }

    /** [layers][mentions][width] */
    private static float[] vectors(Npy npy, long firstRow, int mentions) {
        FloatBuffer values = FloatBuffer.allocate(npy.layers() * mentions * npy.width());
        for (int layer = 0; layer < npy.layers(); layer++) {
            for (int m = 0; m < mentions; m++) {
                values.put(npy.layer(layer).get(firstRow + m));
            }
        }
        return values.array();
    }
}
