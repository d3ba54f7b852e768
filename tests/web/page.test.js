// The preview page as a user meets it. The cases run in this one process, so that they can share a browser.
import './cases/main-path.js';
import './cases/keeping.js';
import './cases/agreeing.js';
import './cases/arrivals.js';
import './cases/exports.js';
import './cases/mat.js';
import './cases/projects.js';
import './cases/screens.js';
