package dev.referent.web;

import io.vertx.ext.web.Router;

/** The routes about suspects, duplicates and freezing. */
record WatchRoutes(Queries queries) {

    void mount(Router router) {}
}
