import '../../features/tables';
import { Dashboard } from '../../components/dashboard/Dashboard';
import { FeatureViews } from '../../components/feature-views';
import { mount } from '../../components/mount';
import { dashboardViews } from '../../features/dashboard';
import { readCatalog } from '../../history/data/catalog';

mount(
  <FeatureViews.Provider value={dashboardViews}>
    <Dashboard />
  </FeatureViews.Provider>,
);

// Loaded while the user reads the first screen. The section that needs it reports a failure.
setTimeout(() => readCatalog().catch(console.error), 300);

// On top of the `unlimitedStorage` permission: the history must outlast a disk that is running low.
void navigator.storage.persist();
