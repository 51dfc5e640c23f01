package dev.referent.corpus.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.referent.corpus.Mention;
import dev.referent.corpus.Sentence;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFormatsTest {
    /** A slash stands for a line break, and a tilde for a tab. */
    private static Read text(String file, String... options) {
        return Read.of(file.replace('/', '\n').replace('~', '\t'), options);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '`', textBlock = """
            New I-LOC/York I-LOC/Rome B-LOC/Al I-PER/x O § New York:LOC,Rome:LOC,Al:PER
            New B-LOC/York E-LOC/Rome S-LOC/Oslo S-LOC § New York:LOC,Rome:LOC,Oslo:LOC
            New LOC/York LOC/is O/big O § New York:LOC
            -DOCSTART- -X- -X- O//EU NNP B-NP B-ORG/is VBZ B-VP O § EU:ORG
            `# a comment/1~Rome~B-LOC~O/2~is~O~B-X` § Rome:LOC
            `# O/#Rome B-LOC//# sent_id = 2/#Oslo B-LOC/is O` § `#Rome:LOC,#Oslo:LOC`
            Token~Tag/Rome~b-LOC~/","~O/~/Oslo~B-LOC § Rome:LOC,Oslo:LOC
            1~B~NN~O/2~Rome~NE~B-LOC § Rome:LOC
            tag;word/B-LOC;Rome/O;";"/;/I-LOC;Oslo/O;, § Rome:LOC,Oslo:LOC
            O~in/B-LOC~Rome § Rome:LOC
            New~B-LOC~Q60/York~I-LOC~Q60/is~O~_/Foo~B-LOC~NIL § New York=Q60:LOC,Foo:LOC
            東 B-LOC/京 I-LOC/へ O § 東京:LOC
            Atlanta~B-1~B-A/GA~I-2~I-G/(~O~O/RDU~O-3~O-R § Atlanta=1,GA=2,RDU=3
            EU~B~EU~--NME--/#/Al~B~Al Bo~Al_\\u0028x\\u0029~url~1/Bo~I~Al Bo~Al_\\u0028x\\u0029~url~1 § EU,Al Bo=Al_(x)
            [[Rome]] and [[U|the [[Oslo]] school]]s[[File:x.png|thumb|[[Bern]]]] § Rome=Rome,the Oslo school=U,Oslo=Oslo
            [[|Foo]] and [[NIL| Bar ]] § Foo,Bar
            [["Heroes"|It]] is a song § It="Heroes"
            """)
    void eachSchemeAndLayoutIsRead(String file, String mentions) {
        assertThat(String.join(",", text(file).mentions())).isEqualTo(mentions);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '`', textBlock = """
            a O/b O/c B-X//d O/Rome LOC//e O § line 6: "Rome" has the tag "LOC"
            a O/b O/c B-X//d O/Rome//e O § line 6: "Rome" has the tag ""
            Rome 5/is 0 § line 1: the tags are numbers
            [[Rome]]/[[Oslo is § line 2: the link at "Oslo is" has no "]]"
            [[Rome]]/[Oslo]] is § line 2: the "]]" at column 6 ends no link
            Just some words. § line 1: the file is in no format
            """)
    void whatIsUnclearIsRefusedWithItsLineAndCause(String file, String cause) {
        assertThat(text(file).onlyRefusal()).contains(cause);
    }

    @Test
    void sentencesKeepTheirDocumentsAndOffsets() {
        assertThat(text("-DOCSTART- (1 EU)/Hi/.//EU~B~EU~EU//-DOCSTART- (2 EU)/Hi/.")
                        .sentences())
                .map(s -> s.document() + " " + s.offset() + " " + s.text())
                .containsExactly("1 EU null Hi .", "1 EU 5 EU", "2 EU null Hi .");
        assertThat(text("# newdoc id = a/x O//y B-X//# newdoc id = b/z O").sentences())
                .map(Sentence::document)
                .containsExactly("a", "a", "b");
    }

    @Test
    void zeldasTitlesBecomeNames() {
        assertThat(text("-DOCSTART-//# tweet_id=1/Pitt~B-99~B-Pitt_Panthers/won~O~O")
                        .sentences())
                .singleElement()
                .satisfies(
                        s -> assertThat(s.mentions()).containsExactly(new Mention(0, 4, "99", null, "Pitt Panthers")));
    }

    @Test
    void untaggedTextIsReadOnRequest() {
        assertThat(text("It rained. It stopped.", "format=links").sentences())
                .map(Sentence::text)
                .containsExactly("It rained.", "It stopped.");
    }
}
