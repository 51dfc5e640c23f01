import { useEffect, useReducer } from "preact/hooks";
import { connect } from "./connect";
import { type FeedState, INITIAL_STATE, reduce } from "./state";
import { socketUrl } from "./urls";

export function useFeed(): FeedState {
  const [state, dispatch] = useReducer(reduce, INITIAL_STATE);
  useEffect(() => connect(() => new WebSocket(socketUrl(location)), dispatch), []);
  return state;
}
