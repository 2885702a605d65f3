// The view's link to a Jupyter kernel, by way of anywidget.

const DISCONNECTED =
  "The kernel has stopped or restarted. Run the cells above, then run this cell again.";

function render({ model, el }) {
  function send(request) {
    try {
      // The key lets the server extension know our requests from other widgets'.
      model.send({ fcm_teach_request: request });
    } catch {
      // Jupyter disposes of a kernel's comms when it restarts, dies or is shut down.
      view.showDisconnected(DISCONNECTED);
    }
  }
  const view = mountExplorer(el, { send });
  const onCommChange = () => view.refresh();
  const onFrame = () => view.receive(model.get("frame").text, model.get("frame").data);
  const onAnswer = (text, buffers) => view.receive(text, buffers?.[0]);
  model.on("change:frame", onFrame);
  model.on("msg:custom", onAnswer);
  model.on("comm_live_update", onCommChange);
  onFrame();
  // A hand may have moved the scene since that frame, in another view or before a reload.
  view.refresh();
  return () => {
    model.off("change:frame", onFrame);
    model.off("msg:custom", onAnswer);
    model.off("comm_live_update", onCommChange);
    view.close();
  };
}

export default { render };
