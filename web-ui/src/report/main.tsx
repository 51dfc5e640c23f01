import { render } from "preact";
import { Counts } from "../components/Counts";
import { LayerScoresCard } from "../components/LayerScoresCard";
import type { Report } from "../model/report";
import "../styles/theme.css";
import "../styles/components.css";

const data = document.getElementById("report-data")?.textContent ?? "null";
const report = JSON.parse(data) as Report | null;

render(
  <main>
    {report && <Counts report={report} />}
    {report && <LayerScoresCard report={report} />}
  </main>,
  document.body.appendChild(document.createElement("div")),
);
