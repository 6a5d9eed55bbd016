import '../features/tables';
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { featureTasks } from '../features/worker';
import { serveTasks } from '../history/data/in-worker';
import { historyTasks } from '../history/data/tasks';

export default defineUnlistedScript(() => serveTasks({ ...historyTasks, ...featureTasks }));
