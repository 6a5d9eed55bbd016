import '../../features/tables';
import { Dashboard } from '../../components/dashboard/Dashboard';
import { mount } from '../../components/mount';
import { readCatalog } from '../../history/data/catalog';

mount(<Dashboard />);

// Loaded while the user reads the first screen. The section that needs it reports a failure.
setTimeout(() => readCatalog().catch(console.error), 300);

// On top of the `unlimitedStorage` permission: the history must outlast a disk that is running low.
void navigator.storage.persist();
