// Wraps a widget's `render`, so that it is given the widget's channel as its model.
// `ScriptedWidget`, in widgets.py, says why. The stills stay on show until `render` has finished.
export function onChannel(render) {
  return async ({ model, el }) => {
    const channel = await model.widget_manager.get_model(model.get("channel_id"));
    const close = await render({ model: channel, el });
    el.dataset.drawn = "";
    return close;
  };
}
