import { useCallback, useEffect, useState } from "preact/hooks";
import { formatRoute, parseRoute, type Route } from "./route";

/** `replace` suits small steps, such as typing, that Back should not retrace. */
export type Navigate = (route: Route, history?: "push" | "replace") => void;

/** The route in the URL's hash. */
export function useRoute(): [Route, Navigate] {
  const [route, setRoute] = useState(() => parseRoute(location.hash));
  useEffect(() => {
    const read = () => {
      setRoute(parseRoute(location.hash));
    };
    addEventListener("hashchange", read);
    return () => {
      removeEventListener("hashchange", read);
    };
  }, []);

  const navigate = useCallback<Navigate>((next, entry = "push") => {
    setRoute(next);
    history[`${entry}State`](null, "", formatRoute(next));
  }, []);
  return [route, navigate];
}
