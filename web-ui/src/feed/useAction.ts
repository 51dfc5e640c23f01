import { useState } from "preact/hooks";
import { messageOf } from "./http";

interface Action {
  busy: boolean;
  error: string | null;
  /** Does nothing while earlier work is under way. */
  run: (work: () => Promise<unknown>) => void;
}

/** The state of a request that a button sends. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false, error: null });
  function run(work: () => Promise<unknown>) {
    if (state.busy) return;
    setState({ busy: true, error: null });
    work().then(
      () => {
        setState({ busy: false, error: null });
      },
      (error: unknown) => {
        setState({ busy: false, error: messageOf(error) });
      },
    );
  }
  return { ...state, run };
}
