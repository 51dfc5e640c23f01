import { useEffect, useState } from "preact/hooks";
import { formatRoute, parseRoute, type Route } from "./route";

/** The route in the URL's hash. Each change is an entry in the browser's history. */
export function useRoute(): [Route, (route: Route) => void] {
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

  function navigate(next: Route) {
    // At once: an update that came before `hashchange` would put the pickers back.
    setRoute(next);
    location.hash = formatRoute(next);
  }
  return [route, navigate];
}
