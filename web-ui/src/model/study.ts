/** probe.json, finetune.json and substitute.json. The records in dev.referent.study define them. */
export type Study = ProbeStudy | FinetuneStudy | SubstituteStudy;

/** A mean and its 95% t interval, which needs two values. */
export interface Mean {
  value: number;
  low: number | null;
  high: number | null;
}

export interface Source {
  name: string;
  revision: string;
}

export interface StudiedModel {
  name: string;
  training: "random" | "pretrained" | "fine-tuned" | "from-scratch";
  task: "classification" | "masked-lm" | "tagging" | null;
}

export interface StudySummary {
  id: string;
  kind: Study["kind"];
  corpus: string;
  created: string;
  models: StudiedModel[];
}

interface Envelope {
  corpus: string;
  provenance: { version: string; created: string; file: string; sha256: string; reading: string[] };
}

export interface ProbeStudy extends Envelope {
  kind: "probe";
  sentences: number;
  words: number;
  mentions: number;
  seeds: number;
  notes: string[];
  models: ProbedModel[];
}

export interface ProbedModel extends StudiedModel {
  sources: Source[];
  bestLayer: number;
  layers: { layer: number; f1: Mean; precision: number; recall: number }[];
}

interface Score {
  loss: number;
  accuracy: number;
}

export interface Evaluation {
  step: number;
  trainingLoss: number;
  validation: Score;
}

export interface FinetuneStudy extends Envelope {
  kind: "finetune";
  model: string;
  revision: string;
  device: string;
  labels: string[];
  settings: {
    task: "topic" | "mlm";
    scratch: boolean;
    epochs: number;
    batch: number;
    learningRate: number;
    patience: number;
    maxTokens: number;
  };
  schedule: { steps: number; warmup: number; evaluateEvery: number };
  texts: { train: number; validation: number; test: number; cut: number };
  majority: number | null;
  accuracy: Mean;
  loss: Mean;
  warnings: string[];
  seeds: {
    seed: number;
    steps: number;
    bestStep: number;
    stoppedEarly: boolean;
    seconds: number;
    test: Score;
    curve: Evaluation[];
  }[];
}

export type Substitution =
  "original" | "mask" | "random-tokens" | "random-mention" | "type-invariant" | "most-frequent";

export interface SubstituteStudy extends Envelope {
  kind: "substitute";
  documents: number;
  heldOut: boolean;
  mentions: number;
  forms: number;
  countedDocuments: number;
  seed: number;
  tagger: Source | null;
  notes: string[];
  models: SubstitutedModel[];
}

export interface SubstitutedModel extends StudiedModel {
  sources: Source[];
  conditions: Condition[];
  tests: PairedTest[];
  correlations: {
    substitution: Substitution;
    variable: "frequency" | "topic";
    documents: number;
    r: Mean | null;
  }[];
  flips: Flip[];
}

/** Accuracy and loss are over seeds, and the other two means over documents. */
export interface Condition {
  substitution: Substitution;
  accuracy: Mean;
  loss: Mean;
  overDocuments: Mean;
  uncertainty: Mean | null;
  flipped: number | null;
}

/** The differences are `substitution` less `against`, over documents. */
export interface PairedTest {
  substitution: Substitution;
  against: Substitution;
  difference: Mean;
  p: number | null;
  pOverSeeds: number | null;
  uncertaintyDifference: Mean | null;
  uncertaintyP: number | null;
}

export interface Flip {
  substitution: Substitution;
  id: string;
  topic: string | null;
  before: string;
  after: string;
  confidenceBefore: number;
  confidenceAfter: number;
  /** The new text. A part with `was` is a substitute. */
  parts: { text: string; was?: string | null }[];
}
