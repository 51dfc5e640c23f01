import { bestLayer } from "../model/scores";
import { useScope } from "./scope";

export function LayerPicker() {
  const { report, route, navigate } = useScope();
  const best = bestLayer(report.layers);
  return (
    <select
      aria-label="Layer"
      title="The keys [ and ] step through the layers."
      data-testid="layer"
      value={String(route.layer ?? "best")}
      onChange={({ currentTarget: { value } }) => {
        navigate({ ...route, layer: value === "best" ? null : Number(value) }, "replace");
      }}
    >
      <option value="best">{best ? `Best layer (${best.layer})` : "Best layer"}</option>
      {report.run.layers.map((layer) => (
        <option key={layer} value={String(layer)}>
          {`Layer ${layer}`}
        </option>
      ))}
    </select>
  );
}
