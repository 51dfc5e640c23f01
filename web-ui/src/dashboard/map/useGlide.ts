import { useLayoutEffect, useRef, useState } from "preact/hooks";

const GLIDE_MS = 450;

interface Dot {
  key: string;
  x: number;
  y: number;
}

/** The dots on their way from where they were, so that the eye can follow each. */
export function useGlide<T extends Dot>(target: readonly T[]): readonly T[] {
  const [dots, setDots] = useState(target);
  const current = useRef(dots);
  current.current = dots;

  useLayoutEffect(() => {
    if (current.current === target || matchMedia("(prefers-reduced-motion: reduce)").matches) {
      setDots(target);
      return undefined;
    }
    const from = new Map(current.current.map((dot) => [dot.key, dot]));
    const began = performance.now();
    let frame = requestAnimationFrame(function step() {
      const left = Math.max(0, 1 - (performance.now() - began) / GLIDE_MS) ** 3;
      setDots(
        target.map((dot) => {
          const { x, y } = from.get(dot.key) ?? dot;
          return { ...dot, x: dot.x + (x - dot.x) * left, y: dot.y + (y - dot.y) * left };
        }),
      );
      if (left > 0) frame = requestAnimationFrame(step);
    });
    return () => {
      cancelAnimationFrame(frame);
    };
  }, [target]);
  return dots;
}
