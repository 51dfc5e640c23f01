import type { ComponentChildren } from "preact";

/** Stands where a chart or table would be, and says why there is none. */
export function Reason({ children }: { children: ComponentChildren }) {
  return (
    <p class="reason" data-testid="reason">
      {children}
    </p>
  );
}
