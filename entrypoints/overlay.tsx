import { render } from 'preact';
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { Overlay } from '../components/overlay/Overlay';
import { Aftermath } from '../publish/page/aftermath';
import { scriptScope } from '../publish/page/scope';

// Loaded into a page only when there is something to show.
export default defineUnlistedScript(() => {
  if (!scriptScope.publishOnce) return;
  const container = document.createElement('div');
  scriptScope.publishOnce.late ??= {
    showOverlay(root, scene, platform, actions) {
      if (!container.parentNode) root.append(container);
      render(scene ? <Overlay scene={scene} platform={platform} actions={actions} /> : null, container);
    },
    followPress: (session, log, onChange) => new Aftermath(session, log, onChange),
  };
});
