import { useRef, useState } from "preact/hooks";
import { DropTarget } from "./DropTarget";
import { EncodingPicker } from "./EncodingPicker";
import type { Uploader, UploadOptions } from "./useUpload";

const RECORD = `{"text": "Obama left Chicago.", "mentions": [{"start": 0, "end": 5, "entity": "Q76"}]}`;

interface Props {
  /** There is no corpus yet. */
  first: boolean;
  onFile: Uploader["start"];
}

export function AddView({ first, onFile }: Props) {
  const [options, setOptions] = useState<UploadOptions>({});
  const chooser = useRef<HTMLInputElement>(null);
  function start(file: File | undefined) {
    if (file) onFile(file, options);
  }
  return (
    <section class="card welcome">
      <h2>{first ? "No corpus yet" : "Add a file"}</h2>
      <p>Its sentences stream through the model, and the scores move as they arrive.</p>
      <button class="drop" onClick={() => chooser.current?.click()}>
        <strong>Drop a file here, or choose one</strong>
        <span class="hint">A drop works on any view of this page.</span>
      </button>
      <input
        ref={chooser}
        type="file"
        hidden
        data-testid="file"
        onChange={({ currentTarget }) => {
          start(currentTarget.files?.[0]);
          currentTarget.value = ""; // so that the same file can be chosen again
        }}
      />
      <div class="options">
        <label>
          Corpus
          <input
            type="text"
            placeholder="A new one, named after the file"
            onInput={({ currentTarget: { value } }) => {
              setOptions({ ...options, corpus: value.trim() || undefined });
            }}
          />
        </label>
        <EncodingPicker
          onPick={(encoding) => {
            setOptions({ ...options, encoding });
          }}
        />
        <label class="wide">
          How to read it, in the flags of ingest
          <input
            type="text"
            placeholder="Rarely needed: --format conll --offsets utf8"
            onInput={({ currentTarget: { value } }) => {
              setOptions({ ...options, flags: value });
            }}
          />
        </label>
      </div>
      <p>
        The format is found from the file: CoNLL, CSV, and the JSON of spaCy, Prodigy, Label Studio
        and others. The plainest is one sentence a line, with its mentions:
      </p>
      <pre>{RECORD}</pre>
      <p>Or, from a terminal:</p>
      <pre>./referent ingest FILE --corpus NAME</pre>
      <DropTarget onFile={start} />
    </section>
  );
}
