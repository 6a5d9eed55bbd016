import { Dashboard } from '../../components/dashboard/Dashboard';
import { mount } from '../../components/mount';

mount(<Dashboard />);

// On top of the `unlimitedStorage` permission: the history must outlast a disk that is running low.
void navigator.storage.persist();
