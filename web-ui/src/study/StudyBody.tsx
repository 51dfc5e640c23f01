import { Card } from "../components/Card";
import { Facts } from "../components/Facts";
import type { Source, Study } from "../model/api";
import { formatCount, formatCountOf } from "../model/format";
import { FinetuneCards } from "./FinetuneCards";
import { ProbeCards } from "./ProbeCards";
import { SubstituteCards } from "./SubstituteCards";
import { modelLabel } from "./terms";

/** A study of any kind, as the one-file page and the dashboard both show it. */
export function StudyBody({ study }: { study: Study }) {
  const { version, created, file, sha256, reading } = study.provenance;
  return (
    <div class="study">
      {study.kind === "probe" && <ProbeCards study={study} />}
      {study.kind === "finetune" && <FinetuneCards study={study} />}
      {study.kind === "substitute" && <SubstituteCards study={study} />}
      <Card id="provenance" title="Provenance">
        <Facts
          facts={[
            ["Version", `referent ${version}`],
            ["Created", created],
            [
              "The paper",
              "Schouten, Bloem and Vossen, Probing the representations of named entities in Transformer-based Language Models",
            ],
            ["Corpus", [file, ...reading].join("\n")],
            ["Corpus SHA-256", sha256],
            ...ownFacts(study),
          ]}
        />
      </Card>
    </div>
  );
}

function ownFacts(study: Study): string[][] {
  if (study.kind === "finetune") {
    const { settings, schedule, labels, texts } = study;
    return [
      [
        "Model",
        `${atRevision({ name: study.model, revision: study.revision })}, on ${study.device}`,
      ],
      [
        "Settings",
        `--task ${settings.task}${settings.scratch ? " --scratch" : ""} --seeds ${study.seeds.length}` +
          ` --epochs ${settings.epochs} --batch ${settings.batch} --learning-rate ${settings.learningRate}` +
          ` --warmup ${schedule.warmup} --evaluate-every ${schedule.evaluateEvery}` +
          ` --patience ${settings.patience} --max-tokens ${settings.maxTokens}` +
          ` --max-train ${texts.train} --max-validation ${texts.validation} --max-test ${texts.test}`,
      ],
      ...(labels.length > 0 ? [[formatCountOf(labels.length, "topic"), labels.join(", ")]] : []),
    ];
  }
  const models = study.models
    .filter(({ training }) => training !== "random")
    .map((model) => ["Model", [modelLabel(model), ...model.sources.map(atRevision)].join("\n")]);
  if (study.kind === "probe") return models;
  return [
    ...models,
    ["Mentions", study.tagger ? `tagged by ${atRevision(study.tagger)}` : "the corpus's own"],
    [
      "Substitutes",
      `seed ${study.seed}; frequencies and topics from ${formatCount(study.countedDocuments)} documents`,
    ],
  ];
}

function atRevision({ name, revision }: Source): string {
  return `${name} at revision ${revision}`;
}
