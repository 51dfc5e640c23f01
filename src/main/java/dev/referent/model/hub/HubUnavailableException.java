package dev.referent.model.hub;

import dev.referent.base.UserException;

/** The hub cannot be reached or does not serve the model, and the cache cannot stand in for it. */
public final class HubUnavailableException extends UserException {
    private static final long serialVersionUID = 1L;

    public HubUnavailableException(String message) {
        super(message);
    }
}
