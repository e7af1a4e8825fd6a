"""The rules on a map. They bring in numpy and shapely, so they are imported only when there is one."""
