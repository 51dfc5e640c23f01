import { layOut, type Task } from "./layout";

onmessage = ({ data }: MessageEvent<Task>) => {
  postMessage(layOut(data));
};
