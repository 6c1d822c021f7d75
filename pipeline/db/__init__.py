"""The engines that run SQL, the templates that they run, and the file that they keep."""
