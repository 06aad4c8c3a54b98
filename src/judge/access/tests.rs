mod reason;
