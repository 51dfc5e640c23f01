import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Lets a file be dropped anywhere on the page. */
export function DropTarget({ onFile }: { onFile: (file: File) => void }) {
  const [over, setOver] = useState(false);
  const receiver = useRef(onFile);
  receiver.current = onFile;

  useLayoutEffect(() => {
    const listening = new AbortController();
    function on(type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void) {
      const forFiles = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event);
      };
      addEventListener(type, forFiles, { signal: listening.signal });
    }
    on("dragover", () => {
      setOver(true);
    });
    on("dragleave", ({ relatedTarget }) => {
      if (relatedTarget === null) setOver(false);
    });
    on("drop", ({ dataTransfer }) => {
      setOver(false);
      const file = dataTransfer?.files[0];
      if (file) receiver.current(file);
    });
    return () => {
      listening.abort();
    };
  }, []);

  return over ? <div class="drop-cover">Drop one file to stream it</div> : null;
}
