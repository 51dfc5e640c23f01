import { useLayoutEffect, useState } from "preact/hooks";

const STORED = "referent.theme";

/** Switches between light and dark. Back at the system's theme, the page follows the system again. */
export function ThemeButton() {
  const [theme, setTheme] = useState(() => withStorage((storage) => storage.getItem(STORED)));
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme ?? "";
  }, [theme]);

  function toggle() {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const other = (theme ?? system) === "dark" ? "light" : "dark";
    setTheme(other === system ? null : other);
    withStorage((storage) => {
      if (other === system) storage.removeItem(STORED);
      else storage.setItem(STORED, other);
    });
  }

  const label = "Switch between light and dark";
  return (
    <button class="button icon" aria-label={label} title={label} onClick={toggle}>
      <svg width="16" height="16" viewBox="0 0 16 16" aria-hidden="true">
        <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.5" />
        <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
      </svg>
    </button>
  );
}

/** A browser that blocks site data throws at any use of it. */
function withStorage<T>(use: (storage: Storage) => T): T | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
