"""The guided tour through the live window."""
