import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import weka.classifiers.Classifier;
import weka.classifiers.trees.J48;
import weka.core.Instance;
import weka.core.Instances;

/** Fits a Weka classifier with its defaults. driver.go describes the arguments and the output. */
public class Weka {
    private static final Pattern TEST = Pattern.compile(" (<=|>=|>|=) ");

    public static void main(String[] args) throws Exception {
        Classifier model = (Classifier) Class.forName(args[0]).getConstructor().newInstance();
        Instances train = read(args[1]);
        Instances test = read(args[2]);

        System.out.println("fitting");
        long start = System.nanoTime();
        model.buildClassifier(train);
        System.out.println("seconds " + (System.nanoTime() - start) / 1e9);

        System.out.println("conditions " + conditions(model));
        for (Instance row : test) {
            System.out.println("prediction " + test.classAttribute().value((int) model.classifyInstance(row)));
        }
    }

    private static Instances read(String path) throws Exception {
        try (Reader text = Files.newBufferedReader(Path.of(path))) {
            Instances rows = new Instances(text);
            rows.setClassIndex(rows.numAttributes() - 1);
            return rows;
        }
    }

    /** Counts the tests in the printed model. A tree's leaves count as rules, each as long as its depth. */
    private static long conditions(Classifier model) {
        String text = model.toString();
        if (model instanceof J48) {
            return text.lines()
                    .filter(line -> TEST.matcher(line).find() && line.contains(": "))
                    .mapToLong(leaf -> 1 + leaf.chars().filter(c -> c == '|').count())
                    .sum();
        }
        return TEST.matcher(text).results().count();
    }
}
